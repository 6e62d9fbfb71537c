#include "media/fonts.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

/* After base, because GLib replaces MIN, MAX and CLAMP with its own. */
#include <fontconfig/fontconfig.h>
#include <glib.h>

/* It needs fontconfig.h before it. */
#include <fontconfig/fcfreetype.h>

struct font_set {
    char *folder;
    uint64_t known; /* a digest of the names and stamps of its files */
    FcConfig *config;
};

/* File by file, because Fontconfig would leave a cache of a whole folder behind. */
static void add_file(void *context, const char *name)
{
    font_set *self = context;
    char *path = path_join(self->folder, name);
    if (name[0] != '.' && file_stamp_of(path).regular) {
        self->config = self->config ? self->config : FcInitLoadConfigAndFonts();
        FcConfigAppFontAddFile(self->config, (const FcChar8 *)path);
    }
    free(path);
}

static void forget_files(font_set *self)
{
    if (self->config)
        FcConfigDestroy(self->config);
    self->config = NULL;
}

/* The folder's own stamp would miss a file that is written over, or that was still being copied at the last look. */
static void digest_file(void *context, const char *name)
{
    font_set *self = context;
    char *path = path_join(self->folder, name);
    const file_stamp stamp = file_stamp_of(path);
    if (name[0] != '.' && stamp.regular)
        self->known += (text_hash(name) | 1) * ((uint64_t)stamp.modified_ns + (uint64_t)stamp.size * 31 + stamp.inode);
    free(path);
}

bool font_set_follow(font_set *self)
{
    const uint64_t before = self->known;
    self->known = 0;
    if (self->folder)
        folder_list(self->folder, digest_file, self, NULL);
    if (self->known == before)
        return false;
    forget_files(self);
    folder_list(self->folder, add_file, self, NULL);
    return true;
}

font_set *font_set_create(const char *show_folder)
{
    font_set *self = NEW(font_set);
    self->folder = show_folder ? path_join(show_folder, FONTS_FOLDER) : NULL;
    font_set_follow(self);
    return self;
}

void font_set_destroy(font_set *self)
{
    forget_files(self);
    free(self->folder);
    free(self);
}

void *font_set_config(const font_set *self)
{
    return self->config;
}

char *font_file_family(const char *path, scrim_status *status)
{
    int count = 0;
    FcPattern *font = file_stamp_of(path).regular ? FcFreeTypeQuery((const FcChar8 *)path, 0, NULL, &count) : NULL;
    FcChar8 *family = NULL;
    if (!font || FcPatternGetString(font, FC_FAMILY, 0, &family) != FcResultMatch)
        status_set(status, "it is not a TrueType or OpenType font");
    char *name = family ? text_copy((const char *)family) : NULL;
    if (font)
        FcPatternDestroy(font);
    return name;
}

static bool is_generic(const char *family)
{
    static const char *const names[] = {"",          "sans",    "sans-serif", "serif",    "mono",
                                        "monospace", "cursive", "fantasy",    "system-ui"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(family, names[i]) == 0)
            return true;
    return false;
}

/* To g_ptr_array_unref(). */
static GPtrArray *files_of(const font_set *self, const char *family)
{
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcObjectSet *told = FcObjectSetBuild(FC_FILE, NULL);
    FcFontSet *found = FcFontList(self->config, wanted, told);
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    FcChar8 *file;
    for (int i = 0; found && i < found->nfont; i++)
        if (FcPatternGetString(found->fonts[i], FC_FILE, 0, &file) == FcResultMatch)
            g_ptr_array_add(files, g_strdup((const char *)file));
    if (found)
        FcFontSetDestroy(found);
    FcObjectSetDestroy(told);
    FcPatternDestroy(wanted);
    return files;
}

static bool is_listed(const font_set *self, const char *family)
{
    GPtrArray *files = files_of(self, family);
    const bool listed = files->len > 0;
    g_ptr_array_unref(files);
    return listed;
}

void font_set_visit_system_files(const font_set *self, const char *families,
                                 void (*visit)(void *context, const char *path), void *context)
{
    char **names = g_strsplit(families, ",", -1);
    for (char **each = names; *each; each++) {
        GPtrArray *files = files_of(self, g_strstrip(*each));
        bool needed = !is_generic(*each);
        for (guint i = 0; i < files->len; i++)
            needed &= !self->folder || !text_starts_with(files->pdata[i], self->folder);
        for (guint i = 0; needed && i < files->len; i++)
            visit(context, files->pdata[i]);
        g_ptr_array_unref(files);
    }
    g_strfreev(names);
}

bool font_set_has(const font_set *self, const char *families, scrim_status *status)
{
    char **names = g_strsplit(families, ",", -1);
    bool good = true;
    for (char **each = names; good && *each; each++)
        if (!is_generic(g_strstrip(*each)) && !is_listed(self, *each))
            good = status_fail(status, "\"%s\" is not installed, so another font stands in", *each);
    g_strfreev(names);
    return good;
}

void font_set_visit(const font_set *self, void (*visit)(void *context, const char *family), void *context)
{
    FcPattern *any = FcPatternCreate();
    FcObjectSet *wanted = FcObjectSetBuild(FC_FAMILY, NULL);
    FcFontSet *found = FcFontList(self->config, any, wanted);
    FcChar8 *family;
    for (int i = 0; found && i < found->nfont; i++)
        if (FcPatternGetString(found->fonts[i], FC_FAMILY, 0, &family) == FcResultMatch)
            visit(context, (const char *)family);
    if (found)
        FcFontSetDestroy(found);
    FcObjectSetDestroy(wanted);
    FcPatternDestroy(any);
}
