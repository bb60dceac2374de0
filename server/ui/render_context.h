// Scratch buffers for drawing and printing. One RenderContext serves every session in turn on the
// event-loop thread, so that a frame allocates nothing. A zero-initialized one is ready for use.
#pragma once

#include "terminal/screen_buffer.h"
#include "ui/menu_model.h"
#include "ui/message_formatter.h"
#include "view/view_query.h"

typedef struct {
    ScreenBuffer screen;
    MessageFormatter formatter;
    MenuModel menu;
    LandmarkList landmarks;
    Buffer scratch_text;
} RenderContext;

static inline void render_context_free(RenderContext *context) {
    screen_free(&context->screen);
    formatter_free(&context->formatter);
    menu_free(&context->menu);
    VEC_FREE(context->landmarks);
    buffer_free(&context->scratch_text);
}
