#include "editor/media/kinds.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "media/fonts.h"
#include "show/shaders.h"

static const file_kind kinds[] = {
    {"video", "media",
     ".mov .mp4 .m4v .mkv .webm .avi .mxf .mpg .mpeg .m2v .ts .mts .m2ts .vob .wmv .flv .ogv .3gp .dv .nut .y4m .gif "
     ".apng "},
    {"still", "media", ".png .jpg .jpeg .tif .tiff .webp .bmp .tga .dpx .avif "},
    {"sound", "media",
     ".wav .bwf .w64 .aif .aiff .aifc .caf .flac .mp3 .mp2 .m4a .aac .ac3 .ogg .oga .opus .mka .wma "},
    {"model", "models", ".obj .gltf .glb .fbx "},
    {"companion", "models", ".bin "},
    {"lut", "colour", ".cube "},
    {"config", "colour", ".ocio "},
    {"shader", ISF_FOLDER, ".fs ", true},
    {"companion", ISF_FOLDER, ".vs ", true},
    {"font", FONTS_FOLDER, ".ttf .otf .ttc ", true},
    {"bake", "bakes", ".bake "},
    {"templates", "templates", ".json "},
};

const file_kind *file_kind_of(const char *path)
{
    const char *extension = path_extension(path);
    char *wanted = text_format("%s ", extension);
    const file_kind *found = NULL;
    for (size_t i = 0; *extension && !found && i < COUNT_OF(kinds); i++)
        found = strcasestr(kinds[i].extensions, wanted) ? &kinds[i] : NULL;
    free(wanted);
    return found;
}
