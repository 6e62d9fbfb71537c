#include "reference.h"

static const char opening[] =
    ".TH SCRIM 1 \"\" \"Scrim " SCRIM_VERSION "\" \"User Commands\"\n"
    ".nh\n.ad l\n"
    ".SH NAME\n"
    "scrim \\- a media server for live shows and installations\n"
    ".SH SYNOPSIS\n"
    "\\fBscrim\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fIOPERAND\\fR...]\n.br\n"
    "\\fBscrim\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n"
    "\\fBscrim \\-\\-version\\fR\n"
    ".SH DESCRIPTION\n"
    "Scrim puts video, text and sound on a timeline, maps them onto screens and projectors, and runs the night "
    "with GO.\nA \\fISHOW\\fR is a JSON file, usually named \\fI*.scrim\\fR.\n"
    "Options and operands may come in any order, and every word after \\fB\\-\\-\\fR is an operand.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B SCRIM_TOKEN\nThe token that every HTTP request must give.\n"
    ".TP\n.B BROWSER\nThe program in which \\fBedit\\fR opens the editor, in place of \\fBxdg\\-open\\fR(1).\n"
    ".TP\n.B DISPLAY\nThe X11 desktop on which outputs open.\n"
    ".SH EXIT STATUS\n"
    "0 for success, 1 for a failure, and 2 for wrong usage.\n"
    ".SH EXAMPLES\n"
    ".nf\nscrim new my.scrim intro.mov photo.jpg\nscrim edit my.scrim\nscrim render my.scrim \\-o my.mp4\n.fi\n"
    ".SH SEE ALSO\n"
    "The manual begins at \\fIshare/scrim/docs/README.md\\fR, under \\fI/usr\\fR or wherever Scrim is installed.\n"
    "Its page \\fIinstall.md\\fR explains \\fIscrim.service\\fR, which boots into a show.\n";

/* `before` starts the line, so that the text is never taken for a request. */
static void add_words(text_buffer *out, const char *before, const char *text, const char *after)
{
    text_add(out, before);
    reference_add_escaped(out, text, "-\\");
    text_add(out, after);
}

void reference_add_man_page(text_buffer *out, command_list commands)
{
    text_add(out, opening);
    for (const command *each = commands.items; each < commands.items + commands.count; each++) {
        add_words(out, ".SS scrim ", each->name, "");
        add_words(out, *each->operands ? " " : "", each->operands, "\n");
        add_words(out, "\\&", each->summary, "\n");
        for (const option *known = NULL; (known = options_next(each, known));) {
            add_words(out, ".TP\n\\fB", known->name, "\\fR");
            add_words(out, *known->value ? " \\fI" : "", known->value, "\\fR\n");
            add_words(out, "\\&", known->help, "\n");
        }
    }
    text_add(out, closing);
}
