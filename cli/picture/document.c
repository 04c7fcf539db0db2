/* Lays out the panels of a picture over its legend. A panel is its shapes, the answers, arrows and labels. */
#include "picture/drawing.h"

enum {
    CAPTION_RISE = 6,
    MIN_COLUMNS = 3,
};

/* A trail is straight, so a shape whose centre swings round a pivot gets none. */
static void write_shape(const panel *p, const drawn_shape *shape) {
    element_write(p, shape, 0, shape->is_cut_short ? "ghost" : NULL);
    if (!shape->moves)
        return;
    element_write(p, shape, 1, "ghost");
    collide_vec from = view_pixel(p, centre_of(bounds_at(shape, 0))),
                half = view_pixel(p, centre_of(bounds_at(shape, 0.5))),
                to = view_pixel(p, centre_of(bounds_at(shape, 1)));
    if (hypot(from.x + to.x - 2 * half.x, from.y + to.y - 2 * half.y) < 1)
        element_write_line(p, from, to, (look){"trail", style_layer_class(shape->layer), NULL});
}

/* An answer is in the first panel that has both its shapes. */
static void fill_panel(panel *p, size_t number) {
    for (size_t i = 0; i < p->picture->shapes.count; i++) {
        const drawn_shape *shape = p->picture->shapes.items[i];
        if (number - shape->first_panel < shape->panels && !collide_shape_is_empty(shape->built))
            APPEND(p->memory, p->shapes, shape);
    }
    for (size_t i = 0; i < p->picture->answers.count; i++) {
        const drawn_answer *answer = &p->picture->answers.items[i];
        if ((answer->a->first_panel > answer->b->first_panel ? answer->a : answer->b)->first_panel == number)
            APPEND(p->memory, p->answers, *answer);
    }
}

/* A nested `svg` element cuts off the rays that would run into the legend or the next panel. Returns how many
 * answers are not marked. */
static size_t write_panel(panel *p, size_t number, size_t columns, bool y_up) {
    const drawn_panel *own = &p->picture->panels.items[number];
    bool is_alone = p->picture->panels.count == 1;
    size_t column = number % columns, line = number / columns;
    p->is_globe = space_is_globe(own->space);
    fill_panel(p, number);
    panel_frame(p, y_up || p->is_globe || own->space == SPACE_PROJECTED, is_alone && !p->picture->has_pairs);
    buffer_printf(p->out, "<svg x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\">\n%s",
                  (double)column * p->width, (double)line * p->height, p->width, p->height,
                  is_alone ? ""
                           : "<rect width=\"100%\" height=\"100%\" fill=\"none\" stroke=\"#d1d5db\"/>\n");
    for (int is_floor = 1; is_floor >= 0; is_floor--)
        for (size_t i = 0; i < p->shapes.count; i++)
            if ((((drawn_layer *)p->shapes.items[i]->layer->value)->role == ROLE_FLOOR) == is_floor)
                write_shape(p, p->shapes.items[i]);
    room_start(p);
    size_t unmarked = marks_write(p);
    arrows_write(p);
    labels_write(p);
    const char *caption = p->picture->has_pairs && !is_alone
                              ? arena_printf(p->memory, "%zu: %s", number + 1, own->caption)
                              : own->caption;
    if (caption[0])
        markup_label(p->out, (collide_vec){p->width / 2, p->height - CAPTION_RISE}, caption);
    buffer_add_text(p->out, "</svg>\n");
    return unmarked;
}

/* `collide scene --svg a.svg b.svg` is an easy slip. Every picture of ours starts its style with the first
 * layer's colour. */
static bool would_lose_input(arena *memory, const char *path) {
    slice head = replaced_head(memory, path);
    return slice_length(slice_trim(head)) > 0 && !strstr(arena_text(memory, head), "\n<style>\n.l0{");
}

void picture_save(task *top) {
    static const collide_vec sizes[2][2] = {{{960, 960}, {480, 400}}, {{640, 480}, {320, 260}}};
    canvas *picture = top->given->picture;
    place file = {top->given->svg, 0};
    if (would_lose_input(top->memory, file.file)) {
        report(top, file,
               "--svg would replace this file, which is not one of our pictures; give the picture "
               "another name, or remove the file");
        return;
    }
    if (picture->panels.count == 0)
        picture_add_panel(picture, NULL, NULL, SPACE_PLANE);
    size_t all = picture->panels.count + picture->pairs_left_out, count = all < MAX_PANELS ? all : MAX_PANELS;
    size_t columns = count < MIN_COLUMNS ? count : (size_t)fmax(MIN_COLUMNS, ceil(sqrt((double)count))),
           unmarked = 0;
    buffer body = {.memory = top->memory}, out = body;
    arena scratch = {0};
    collide_vec size = sizes[picture->has_pairs][count > 1], page = {0, 0};
    for (size_t i = 0; i < count; i++, arena_reset(&scratch)) {
        panel p = {picture, &scratch, &body, .width = size.x, size.y};
        unmarked += write_panel(&p, i, columns, top->given->y_up);
        page = (collide_vec){(double)columns * p.width, ceil((double)count / (double)columns) * p.height};
    }
    arena_free(&scratch);
    page.y += style_write_legend(&body, picture, page.x, page.y);
    buffer_printf(&out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 "
                  "%.0f %.0f\">\n",
                  page.x, page.y, page.x, page.y);
    style_write(&out, picture);
    buffer_printf(&out, "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
                  buffer_text(&body));

    if (all > count)
        warn(top, file, "shows only the first %zu of %zu %s", count, all,
             picture->has_pairs ? "pairs" : "panels");
    if (unmarked > 0)
        warn(top, file, "does not show the extent of %zu of the answers: it could not be found", unmarked);
    task_print(top);
    int error = replace_file(top->memory, file.file, buffer_slice(&out));
    if (error)
        report(top, file, "cannot save the picture: %s", strerror(error));
}
