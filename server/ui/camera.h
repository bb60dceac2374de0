// Chooses the part of a level that is on screen. Each function works on one axis, and returns the
// level coordinate of the viewport's first cell, which is negative when a small level is centred.
#pragma once

// Both bounds are inclusive.
typedef struct {
    int first, last;
} CameraExtent;

int camera_centre_axis(int focus, int viewport_size, int level_size);
// Returns `origin` while `required` is inside the viewport, so that the map seldom scrolls.
// Otherwise centres on `focus`, as nearly as keeping `required` inside allows.
int camera_follow_axis(int origin, int focus, CameraExtent required, int viewport_size,
                       int level_size);
