#pragma once

// The number of elements in an array, as an int. `array` must not be a pointer.
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
