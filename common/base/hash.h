// 32-bit FNV-1a, for detecting that a string has changed without storing it. Not cryptographic.
#pragma once

#include <stdint.h>

static inline uint32_t hash_string(const char *text) {
    uint32_t hash = 2'166'136'261U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16'777'619U;
    return hash;
}
