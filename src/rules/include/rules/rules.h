/* A show as a document alone: its tables and its deletion rules, without the files that it names. */
#pragma once

#include "doc/document.h"

/* Its world has the built-in components, and its paths start from `folder`. Register any others, then load it. */
document *rules_document_create(const char *folder);

/* Warns of what a loaded show has that does nothing. */
void rules_review(const document *doc, problems *found);
/* Of outputs that show nothing, which a show that is only being read may well have. */
void rules_review_outputs(const document *doc, problems *found);
/* Of the mistakes that need the chains to be indexed and the models to be read. */
void rules_review_derived(const document *doc, problems *found);
