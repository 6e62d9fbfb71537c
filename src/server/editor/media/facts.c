/* GET facts?path=PATH: what a file holds. One that cannot be read has only a "problem". */
#include "editor/routes.h"

#include "base/shared.h"
#include "editor/media/inspector.h"
#include "editor/media/kinds.h"
#include "media/cube.h"
#include "media/excerpt.h"
#include "media/fonts.h"
#include "media/model_file.h"
#include "show/thumbnail.h"

static void add_time(json_t *facts, const asset *file)
{
    if (file->kind == ASSET_SOUND)
        json_object_set_new(facts, "seconds", json_real(rational_to_double(file->sound.duration)));
    if (file->kind == ASSET_VIDEO || file->kind == ASSET_SEQUENCE)
        json_object_set_new(facts, "frames", json_integer(file->frame_count));
    if (file->kind == ASSET_VIDEO)
        json_object_update_new(facts, json_pack("{s:f, s:f, s:b}", "seconds",
                                                (double)file->frame_count / asset_mean_rate(file), "rate",
                                                asset_mean_rate(file), "variable", file->starts != NULL));
}

/* The probe must allow for alpha in any file of a sequence, but the first tells people more. */
static bool has_alpha(const asset *file)
{
    const picture *first = file->kind == ASSET_SEQUENCE ? excerpt_frame(file, 0, &(scrim_status){0}) : NULL;
    const bool opaque = first ? first->opaque : file->opaque;
    shared_release(first);
    return !opaque;
}

static json_t *media_facts(inspection *work)
{
    static const char *const kinds[] = {
        [ASSET_VIDEO] = "video", [ASSET_STILL] = "still", [ASSET_SEQUENCE] = "sequence", [ASSET_SOUND] = "sound"};
    const asset *file = inspection_asset(work);
    if (!file)
        return NULL;
    json_t *facts =
        json_pack("{s:s, s:s, s:s*}", "kind", kinds[file->kind], "codec", file->codec, "warning", file->shortfall);
    add_time(facts, file);
    if (file->kind != ASSET_SOUND) {
        int size[2];
        thumbnail_full_size(file, size);
        json_object_update_new(
            facts, json_pack("{s:i, s:i, s:b}", "width", size[0], "height", size[1], "alpha", has_alpha(file)));
    }
    if (file->sound.channels)
        json_object_set_new(facts, "sound",
                            json_pack("{s:i, s:i, s:f}", "channels", file->sound.channels, "rate", file->sound.rate,
                                      "seconds", rational_to_double(file->sound.duration)));
    shared_release(file);
    return facts;
}

static json_t *model_facts(inspection *work)
{
    const mesh *shape = model_file_read(work->path, &(model_choices){0}, &work->status);
    if (!shape)
        return NULL;
    const float *least = shape->bounds[0], *most = shape->bounds[1];
    json_t *facts = json_pack("{s:I, s:b, s:[fff]}", "triangles", (json_int_t)shape->triangle_count, "uvs",
                              shape->has_uvs, "metres", most[0] - least[0], most[1] - least[1], most[2] - least[2]);
    shared_release(shape);
    return facts;
}

static json_t *lut_facts(inspection *work)
{
    const lut *table = cube_read(work->path, &work->status);
    json_t *facts = table ? json_object() : NULL;
    for (int i = 0; table && i < table->count; i++)
        if (table->steps[i].table)
            json_object_update_new(facts, json_pack("{s:i, s:i}", "points", table->steps[i].size, "dimensions",
                                                    table->steps[i].kind == LUT_CUBE ? 3 : 1));
    shared_release(table);
    return facts;
}

static json_t *font_facts(inspection *work)
{
    char *family = font_file_family(work->path, &work->status);
    json_t *facts = family ? json_pack("{s:o}", "family", doc_json_message(family)) : NULL;
    free(family);
    return facts;
}

static json_t *template_facts(inspection *work)
{
    json_t *root = format_read(&format_today, work->path, "templates", &work->status);
    const size_t count = json_object_size(json_object_get(root, "templates"));
    if (root && !count)
        status_set(&work->status, "it has no templates");
    json_decref(root);
    return count ? json_pack("{s:I}", "templates", (json_int_t)count) : NULL;
}

static json_t *facts_of(inspection *work)
{
    static const struct {
        const char *kind;
        json_t *(*read)(inspection *work);
    } others[] = {{"model", model_facts},
                  {"lut", lut_facts},
                  {"font", font_facts},
                  {"templates", template_facts},
                  {"shader"},
                  {"config"},
                  {"companion"},
                  {"bake"}};
    const file_kind *kind = file_kind_of(work->path);
    for (size_t i = 0; kind && i < COUNT_OF(others); i++)
        if (text_equal(others[i].kind, kind->name))
            return others[i].read ? others[i].read(work) : json_object();
    json_t *facts = media_facts(work);
    return facts || kind ? facts : json_object(); /* a plugin's own file need not be media */
}

static bool write_facts(inspection *work)
{
    json_t *facts = facts_of(work);
    facts = facts ? facts : json_pack("{s:o}", "problem", doc_json_message(work->status.message));
    work->type = "application/json";
    doc_json_write(&work->body, facts, 0, 0);
    json_decref(facts);
    return true;
}

void editor_route_facts(exchange *asked)
{
    inspector_reply(asked, "facts", write_facts, NULL);
}
