// Bresenham lines. A line from A to B need not be the reverse of the line from B to A.
#pragma once

#include "grid/point.h"

typedef struct {
    Point position;
    Point delta, step;
    int error;
} BresenhamLine;

// The iterator's `position` is initially `from`.
BresenhamLine bresenham_start(Point from, Point to);
// Advances one cell and returns it. The line continues past `to`.
Point bresenham_step(BresenhamLine *line);
