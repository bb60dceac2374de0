#include "grid/bresenham.h"

#include "base/int_math.h"

BresenhamLine bresenham_start(Point from, Point to) {
    Point delta = {abs(to.x - from.x), abs(to.y - from.y)};
    Point step = {sign_int(to.x - from.x), sign_int(to.y - from.y)};
    return (BresenhamLine){
        .position = from, .delta = delta, .step = step, .error = delta.x - delta.y};
}

Point bresenham_step(BresenhamLine *line) {
    int doubled_error = 2 * line->error;
    if (doubled_error >= -line->delta.y) {
        line->error -= line->delta.y;
        line->position.x += line->step.x;
    }
    if (doubled_error <= line->delta.x) {
        line->error += line->delta.x;
        line->position.y += line->step.y;
    }
    return line->position;
}
