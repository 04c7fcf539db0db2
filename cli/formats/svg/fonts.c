#include "formats/svg/fonts.h"

#if defined(HAVE_FONTCONFIG) && defined(HAVE_FREETYPE)

#include <dlfcn.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include FT_FREETYPE_H

#include "base/numbering.h"
#include "formats/svg/values.h"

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

struct font_library {
    FONT_FUNCTIONS(AS_POINTER)
    FcConfig *config;
    FT_Library freetype; /* owns the faces */
    numbering requests, files;
    FcFontSet *choices[MAX_FONTS]; /* for each request, the best first */
    face *faces;                   /* for each file */
};

static bool open_libraries(font_library *all, problem *why) {
    void *code = dlopen("libfontconfig.so.1", RTLD_LAZY); /* which brings FreeType with it */
    if (!code)
        return problem_set(why, "text needs the fontconfig library: %s", dlerror());
    bool is_whole = true;
    FONT_FUNCTIONS(AS_LOOKUP)
    return (is_whole && (all->config || (all->config = all->FcInitLoadConfigAndFonts())) &&
            all->FT_Init_FreeType(&all->freetype) == 0) ||
           problem_set(why, "text needs the fontconfig and FreeType libraries, which did not start");
}

static FcFontSet *sort_fonts(font_library *all, const font_request *request) {
    FcPattern *pattern = all->FcPatternCreate();
    if (!pattern)
        out_of_memory();
    for (slice rest = request->families; rest.start < rest.end;) {
        char name[128];
        copy_shortened(name, sizeof name, unquoted(take_until(&rest, ",")));
        all->FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)name);
    }
    all->FcPatternAddInteger(pattern, FC_WEIGHT, all->FcWeightFromOpenType((int)request->weight));
    all->FcPatternAddInteger(pattern, FC_WIDTH, (int)request->width);
    all->FcPatternAddInteger(pattern, FC_SLANT, request->is_slanted ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    all->FcConfigSubstitute(all->config, pattern, FcMatchPattern);
    all->FcDefaultSubstitute(pattern);
    FcFontSet *sorted = all->FcFontSort(all->config, pattern, FcTrue, NULL, &(FcResult){FcResultMatch});
    all->FcPatternDestroy(pattern);
    return sorted;
}

bool fonts_choose(font_library **library, const font_request *request, size_t *font, problem *why) {
    font_library *all = *library = *library ? *library : must_allocate(1, sizeof *all);
    if (!all->freetype && !open_libraries(all, why))
        return false;
    buffer key = {0};
    buffer_printf(&key, "%d %d %d ", (int)request->weight, (int)request->width, request->is_slanted);
    buffer_add(&key, request->families.start, slice_length(request->families));
    *font = numbering_add(&all->requests, buffer_slice(&key));
    buffer_free(&key);
    if (*font >= MAX_FONTS)
        return problem_set(why, "the drawing's fonts are beyond the limit of %d", MAX_FONTS);
    all->choices[*font] = all->choices[*font] ? all->choices[*font] : sort_fonts(all, request);
    return (all->choices[*font] && all->choices[*font]->nfont > 0) ||
           problem_set(why, "fontconfig finds no font; install one");
}

bool fonts_have_family(const font_library *library, size_t font, slice family) {
    FcChar8 *name;
    for (int i = 0;
         library->FcPatternGetString(library->choices[font]->fonts[0], FC_FAMILY, i, &name) == FcResultMatch;
         i++)
        if (slice_is_name(family, (const char *)name))
            return true;
    return false;
}

static face face_of(font_library *all, const FcPattern *font) {
    FcChar8 *file;
    int index = 0;
    if (all->FcPatternGetString(font, FC_FILE, 0, &file) != FcResultMatch)
        return (face){NULL, 0};
    all->FcPatternGetInteger(font, FC_INDEX, 0, &index);
    size_t known = all->files.count,
           number = numbering_add(&all->files, slice_of_bytes(&font, sizeof(FcPattern *)));
    if (number < known)
        return all->faces[number];
    face new = {NULL, 0};
    if (all->FT_New_Face(all->freetype, (const char *)file, index, &new.opened) != 0 ||
        !FT_IS_SCALABLE(new.opened))
        new.opened = NULL;
    else if (all->FT_Load_Char(new.opened, 'x', FT_LOAD_NO_SCALE) == 0)
        new.x_height = (double)new.opened->glyph->metrics.horiBearingY / new.opened->units_per_EM;
    all->faces = must_extend(all->faces, known, sizeof new);
    return all->faces[known] = new;
}

bool fonts_measure(font_library *library, size_t font, uint32_t before, uint32_t code, glyph *measures,
                   problem *why) {
    const FcFontSet *choices = library->choices[font];
    for (int i = 0; i < choices->nfont; i++) {
        FcCharSet *codes;
        if (library->FcPatternGetCharSet(choices->fonts[i], FC_CHARSET, 0, &codes) != FcResultMatch ||
            !library->FcCharSetHasChar(codes, code))
            continue;
        face found = face_of(library, choices->fonts[i]);
        FT_Face f = found.opened;
        if (!f || library->FT_Load_Char(f, code, FT_LOAD_NO_SCALE) != 0)
            continue;
        FT_Vector kerning = {0, 0};
        library->FT_Get_Kerning(f, library->FT_Get_Char_Index(f, before), library->FT_Get_Char_Index(f, code),
                                FT_KERNING_UNSCALED, &kerning);
        double em = f->units_per_EM;
        *measures = (glyph){(double)f->glyph->metrics.horiAdvance / em, f->ascender / em, -f->descender / em,
                            found.x_height, (double)kerning.x / em};
        return true;
    }
    return problem_set(why, "no installed font has the outline of U+%04X; install one", (unsigned)code);
}

void fonts_free(font_library *library) {
    if (!library)
        return;
    for (size_t i = 0; i < MAX_FONTS; i++)
        if (library->choices[i])
            library->FcFontSetDestroy(library->choices[i]);
    if (library->freetype)
        library->FT_Done_FreeType(library->freetype);
    if (library->config)
        library->FcConfigDestroy(library->config);
    numbering_free(&library->requests);
    numbering_free(&library->files);
    free(library->faces);
    free(library);
}

#else

bool fonts_choose(font_library **library, const font_request *request, size_t *font, problem *why) {
    (void)library, (void)request, *font = 0;
    return problem_set(
        why, "text needs the fontconfig and FreeType libraries, and this collide was built without");
}

bool fonts_have_family(const font_library *library, size_t font, slice family) {
    (void)library, (void)font, (void)family;
    return false;
}

bool fonts_measure(font_library *library, size_t font, uint32_t before, uint32_t code, glyph *measures,
                   problem *why) {
    (void)before, (void)code, (void)measures;
    return fonts_choose(&library, NULL, &font, why);
}

void fonts_free(font_library *library) {
    (void)library;
}

#endif
