/* Both libraries are opened at the first text: linking them would double the time of a one-line query. */
#include "formats/svg/drawing.h"

#if defined(HAVE_FONTCONFIG) && defined(HAVE_FREETYPE)

#include <dlfcn.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

// clang-format off
#define FONT_FUNCTIONS(X)                                                                                    \
    X(FcInitLoadConfigAndFonts) X(FcConfigDestroy) X(FcConfigSubstitute) X(FcDefaultSubstitute)              \
    X(FcPatternCreate) X(FcPatternDestroy) X(FcPatternAddString) X(FcPatternAddInteger)                      \
    X(FcPatternGetString) X(FcPatternGetInteger) X(FcPatternGetCharSet) X(FcCharSetHasChar) X(FcFontSort)    \
    X(FcFontSetDestroy) X(FcWeightFromOpenType) X(FT_Init_FreeType) X(FT_Done_FreeType) X(FT_New_Face)       \
    X(FT_Get_Char_Index) X(FT_Load_Char) X(FT_Get_Kerning)
// clang-format on
#define AS_POINTER(name) __typeof__(name) *(name);
#define AS_LOOKUP(name)                                                                                      \
    is_whole &= (all->name = __extension__(__typeof__(name) *) dlsym(code, #name)) != NULL;

enum {
    MAX_FONTS = 1000
};

typedef struct face {
    FT_Face opened; /* NULL if it has no outlines, or cannot be read */
    double x_height;
} face;

struct font {
    FcFontSet *choices; /* the best first */
};

typedef struct font_library {
    FONT_FUNCTIONS(AS_POINTER)
    FcConfig *config;
    FT_Library freetype; /* owns the faces */
    dictionary fonts, faces;
} font_library;

static void open_libraries(task *in, const cJSON *at, font_library *all) {
    void *code = dlopen("libfontconfig.so.1", RTLD_LAZY); /* which brings FreeType with it */
    if (!code)
        refuse(in, at, "text needs the fontconfig library: %s", dlerror());
    bool is_whole = true;
    FONT_FUNCTIONS(AS_LOOKUP)
    if (!is_whole || !(all->config || (all->config = all->FcInitLoadConfigAndFonts())) ||
        all->FT_Init_FreeType(&all->freetype) != 0)
        refuse(in, at, "text needs the fontconfig and FreeType libraries, which did not start");
}

const font *fonts_choose(drawing *d, const cJSON *at, slice families, double weight, double width,
                         bool is_slanted) {
    arena *scratch = &d->sheet.scratch;
    font_library *all = d->fonts = d->fonts ? d->fonts : ZEROS(d->in->memory, font_library, 1);
    if (!all->freetype)
        open_libraries(d->in, at, all);
    entry *known = dictionary_add(d->in->memory, &all->fonts,
                                  slice_of(arena_printf(scratch, "%d %d %d %s", (int)weight, (int)width,
                                                        is_slanted, arena_text(scratch, families))));
    if (known->number >= MAX_FONTS)
        refuse(d->in, at, "the drawing's fonts are beyond the limit of %d", MAX_FONTS);
    FcPattern *pattern = known->value ? NULL : all->FcPatternCreate();
    if (pattern) {
        while (families.start < families.end)
            all->FcPatternAddString(
                pattern, FC_FAMILY,
                (const FcChar8 *)arena_text(scratch, unquoted(take_until(&families, ","))));
        all->FcPatternAddInteger(pattern, FC_WEIGHT, all->FcWeightFromOpenType((int)weight));
        all->FcPatternAddInteger(pattern, FC_WIDTH, (int)width);
        all->FcPatternAddInteger(pattern, FC_SLANT, is_slanted ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
        all->FcConfigSubstitute(all->config, pattern, FcMatchPattern);
        all->FcDefaultSubstitute(pattern);
        known->value = NEW(d->in->memory, font,
                           all->FcFontSort(all->config, pattern, FcTrue, NULL, &(FcResult){FcResultMatch}));
        all->FcPatternDestroy(pattern);
    }
    const font *chosen = known->value;
    if (!chosen || !chosen->choices || chosen->choices->nfont == 0)
        refuse(d->in, at, "fontconfig finds no font; install one");
    return chosen;
}

bool font_has_family(const drawing *d, const font *chosen, slice family) {
    FcChar8 *name;
    for (int i = 0;
         d->fonts->FcPatternGetString(chosen->choices->fonts[0], FC_FAMILY, i, &name) == FcResultMatch; i++)
        if (slice_is_name(family, (const char *)name))
            return true;
    return false;
}

static const face *face_of(arena *memory, font_library *all, const FcPattern *pattern) {
    entry *known = dictionary_add(memory, &all->faces, BYTES_OF(pattern));
    if (known->value)
        return known->value;
    face *new = known->value = ZEROS(memory, face, 1);
    FcChar8 *file;
    int index = 0;
    all->FcPatternGetInteger(pattern, FC_INDEX, 0, &index);
    if (all->FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch ||
        all->FT_New_Face(all->freetype, (const char *)file, index, &new->opened) != 0 ||
        !FT_IS_SCALABLE(new->opened))
        new->opened = NULL;
    else if (all->FT_Load_Char(new->opened, 'x', FT_LOAD_NO_SCALE) == 0)
        new->x_height = (double)new->opened->glyph->metrics.horiBearingY / new->opened->units_per_EM;
    return new;
}

glyph font_measure(drawing *d, const cJSON *at, const font *chosen, uint32_t before, uint32_t code) {
    font_library *all = d->fonts;
    for (int i = 0; i < chosen->choices->nfont; i++) {
        FcCharSet *codes;
        if (all->FcPatternGetCharSet(chosen->choices->fonts[i], FC_CHARSET, 0, &codes) != FcResultMatch ||
            !all->FcCharSetHasChar(codes, code))
            continue;
        const face *found = face_of(d->in->memory, all, chosen->choices->fonts[i]);
        FT_Face f = found->opened;
        if (!f || all->FT_Load_Char(f, code, FT_LOAD_NO_SCALE) != 0)
            continue;
        FT_Vector kerning = {0, 0};
        all->FT_Get_Kerning(f, all->FT_Get_Char_Index(f, before), all->FT_Get_Char_Index(f, code),
                            FT_KERNING_UNSCALED, &kerning);
        double em = f->units_per_EM;
        return (glyph){(double)f->glyph->metrics.horiAdvance / em, f->ascender / em, -f->descender / em,
                       found->x_height, (double)kerning.x / em};
    }
    refuse(d->in, at, "no installed font has the outline of U+%04X; install one", (unsigned)code);
}

void fonts_free(drawing *d) {
    font_library *all = d->fonts;
    for (size_t i = 0; all && i < all->fonts.count; i++) {
        const font *chosen = all->fonts.items[i]->value;
        if (chosen && chosen->choices)
            all->FcFontSetDestroy(chosen->choices);
    }
    if (all && all->freetype)
        all->FT_Done_FreeType(all->freetype);
    if (all && all->config)
        all->FcConfigDestroy(all->config);
}

#else

const font *fonts_choose(drawing *d, const cJSON *at, slice families, double weight, double width,
                         bool is_slanted) {
    (void)families, (void)weight, (void)width, (void)is_slanted;
    refuse(d->in, at, "text needs the fontconfig and FreeType libraries, and this collide was built without");
}

bool font_has_family(const drawing *d, const font *chosen, slice family) {
    return (void)d, (void)chosen, (void)family, false;
}

glyph font_measure(drawing *d, const cJSON *at, const font *chosen, uint32_t before, uint32_t code) {
    return (void)d, (void)at, (void)chosen, (void)before, (void)code, (glyph){0};
}

void fonts_free(drawing *d) {
    (void)d;
}

#endif
