#include "media/fonts.h"

#include <fontconfig/fontconfig.h>
#include <glib.h>

static bool is_generic(const char *family)
{
    static const char *const names[] = {"",          "sans",    "sans-serif", "serif",    "mono",
                                        "monospace", "cursive", "fantasy",    "system-ui"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(family, names[i]) == 0)
            return true;
    return false;
}

static bool is_listed(const char *family)
{
    FcPattern *wanted = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *found = FcFontList(NULL, wanted, NULL);
    bool listed = found && found->nfont > 0;
    if (found)
        FcFontSetDestroy(found);
    FcPatternDestroy(wanted);
    return listed;
}

bool fonts_installed(const char *families, scrim_status *status)
{
    char **names = g_strsplit(families, ",", -1);
    bool good = true;
    for (char **each = names; good && *each; each++)
        if (!is_generic(g_strstrip(*each)) && !is_listed(*each))
            good = status_fail(status, "\"%s\" is not installed, so another font stands in", *each);
    g_strfreev(names);
    return good;
}

void fonts_visit_families(void (*visit)(void *context, const char *family), void *context)
{
    FcPattern *any = FcPatternCreate();
    FcObjectSet *wanted = FcObjectSetBuild(FC_FAMILY, NULL);
    FcFontSet *found = FcFontList(NULL, any, wanted);
    FcChar8 *family;
    for (int i = 0; found && i < found->nfont; i++)
        if (FcPatternGetString(found->fonts[i], FC_FAMILY, 0, &family) == FcResultMatch)
            visit(context, (const char *)family);
    if (found)
        FcFontSetDestroy(found);
    FcObjectSetDestroy(wanted);
    FcPatternDestroy(any);
}
