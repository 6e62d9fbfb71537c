#include "show/report.h"

bool timeline_report_of(const scrim_world *run, scrim_entity line, timeline_report *report)
{
    const transport *now = GET(run, line, transport);
    if (!now)
        return false;
    int64_t next_frame = now->state == TRANSPORT_STOPPED ? 0 : now->frame + 1;
    double fps = rational_to_double(show_fps(run));
    mark next_cue = schedule_cue_from(run, line, next_frame),
         next_break = schedule_break_from(run, line, now->frame + 1);
    bool standing_by = transport_standby(run, line) != NULL;
    *report = (timeline_report){
        .state = now->state,
        .frame = now->frame,
        .duration = timeline_duration(run, line),
        .cue = schedule_cue_before(run, line, next_frame).entity,
        .next_cue = standing_by ? now->standby : next_cue.entity,
        .standing_by = standing_by,
        .next_cue_seconds = standing_by || !next_cue.entity.bits ? 0 : (double)(next_cue.frame - next_frame) / fps,
        .next_break = next_break,
        .next_break_seconds = next_break.entity.bits ? (double)(next_break.frame - now->frame - 1) / fps : 0,
    };
    return true;
}
