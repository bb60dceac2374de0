#include "ui/camera.h"

#include "base/int_math.h"

int camera_centre_axis(int focus, int viewport_size, int level_size) {
    if (level_size <= viewport_size)
        return -((viewport_size - level_size) / 2);
    return clamp_int(focus - viewport_size / 2, 0, level_size - viewport_size);
}

int camera_follow_axis(int origin, int focus, CameraExtent required, int viewport_size,
                       int level_size) {
    int centred = camera_centre_axis(focus, viewport_size, level_size);
    int minimum = max_int(required.last - viewport_size + 1, 0);
    int maximum = min_int(required.first, level_size - viewport_size);
    minimum = min_int(minimum, level_size - viewport_size);
    maximum = max_int(maximum, 0);
    if (level_size <= viewport_size || minimum > maximum)
        return centred;
    return origin >= minimum && origin <= maximum ? origin : clamp_int(centred, minimum, maximum);
}
