/* Values over time, from the bake that `?bake=` names, or else from the live simulation. */
#include "editor/physics/routes.h"

#include "base/shared.h"
#include "ecs/names.h"
#include "engine/simulator.h"
#include "stage/measures.h"

enum { MOST_NUMBERS = 10000000 };

typedef struct reading {
    const scrim_world *world;
    stage_moment moment; /* that lends the live take */
    physics_take take;
    measure_list values;
} reading;

static bool find_take(const exchange *asked, reading *self, scrim_status *status)
{
    const char *id = exchange_parameter(asked, "bake");
    if (id)
        return measures_take_of_bake(self->world, id, &self->take, status);
    simulator_show(engine_simulator(asked->running), self->world, &self->moment);
    self->take = self->moment.live.take;
    return self->take.frame_count ||
           status_fail(status, "the live simulation is off; start it, or name a bake with ?bake=ID");
}

static bool find_values(reading *self, const json_t *addresses, scrim_status *status)
{
    if (addresses && !json_is_array(addresses))
        return status_fail(status, "\"values\" must be a list of addresses");
    bool good = addresses || measures_find(self->world, &self->take, NULL, &self->values, status);
    for (size_t i = 0;
         good && i < json_array_size(addresses) && self->values.count * self->take.frame_count <= MOST_NUMBERS; i++) {
        const char *address = json_string_value(json_array_get(addresses, i));
        good = address ? measures_find(self->world, &self->take, address, &self->values, status)
                       : status_fail(status, "each of \"values\" must be text");
    }
    return good;
}

static bool is_small_enough(const reading *self, scrim_status *status)
{
    return self->values.count * self->take.frame_count <= MOST_NUMBERS ||
           status_fail(status, "that is over %d numbers; ask for fewer \"values\", or use scrim measure", MOST_NUMBERS);
}

/* By hand, since a JSON value for each number would be ten times the size. */
static void write_json(const reading *self, bool with_samples, text_buffer *out)
{
    const physics_take *take = &self->take;
    text_add_format(out, "{\"start\": %lld, \"frames\": %u, \"fps\": %.10g, \"values\": [",
                    (long long)take->first_frame, take->frame_count, take->fps);
    ARRAY_EACH (each, self->values) {
        char *address = measure_address(self->world, each);
        json_t *head = json_pack("{s:s, s:s, s:o*}", "address", address, "unit", each->unit, "rated",
                                 each->rated > 0 ? doc_json_number(each->rated) : NULL);
        text_add(out, each == self->values.items ? "\n" : ",\n");
        doc_json_write(out, head, 0, 0);
        json_decref(head);
        free(address);
        if (!with_samples)
            continue;
        text_truncate(out, out->size - 1);
        text_add(out, ", \"samples\": [");
        for (uint32_t i = 0; i < take->frame_count; i++)
            text_add_format(out, i ? ",%.7g" : "%.7g", measure_read(each, take, i));
        text_add(out, "]}");
    }
    text_add(out, "]}\n");
}

typedef enum form { FORM_LIST, FORM_JSON, FORM_CSV } form;

static void answer(exchange *asked, form wanted)
{
    json_t *body = wanted == FORM_LIST ? json_object() : physics_read_body(asked, SCRIM_NAMES("values"));
    if (!body)
        return;
    reading self = {engine_snapshot(asked->running)};
    scrim_status status;
    text_buffer out = {0};
    if (!find_take(asked, &self, &status) || !find_values(&self, json_object_get(body, "values"), &status) ||
        (wanted != FORM_LIST && !is_small_enough(&self, &status)))
        exchange_fail(asked, &status);
    else if (wanted == FORM_CSV)
        measures_write_csv(self.world, &self.take, &self.values, &out);
    else
        write_json(&self, wanted == FORM_JSON, &out);
    if (out.size)
        exchange_reply(asked, 200, wanted == FORM_CSV ? "text/csv; charset=utf-8" : "application/json", out.data,
                       out.size);
    free(out.data);
    ARRAY_FREE(self.values);
    stage_moment_finish(&self.moment);
    shared_release(self.world);
    json_decref(body);
}

void physics_route_values(exchange *asked)
{
    answer(asked, FORM_LIST);
}

void physics_route_series(exchange *asked)
{
    answer(asked, FORM_JSON);
}

void physics_route_csv(exchange *asked)
{
    answer(asked, FORM_CSV);
}
