#include "edit/operations.h"

json_t *operation_apply_at(project *self, const stage_moment *moment, const char *name, json_t *arguments,
                           const patch *how, problems *warnings, scrim_status *status)
{
    json_t *reply = operation_apply_to(project_document(self), moment, name, arguments, how, warnings, status);
    if (reply)
        project_review_chains(self, warnings);
    return reply;
}

json_t *operation_apply(project *self, const char *name, json_t *arguments, const patch *how, problems *warnings,
                        scrim_status *status)
{
    return operation_apply_at(self, &stage_at_rest, name, arguments, how, warnings, status);
}
