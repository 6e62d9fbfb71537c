#include "isf/formula.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/shared.h"

enum { LONGEST_FORMULA = 1024 }; /* which also bounds the recursion */

typedef struct parser {
    const shader *owner;
    const char *const *names;
    const char *at;
    scrim_status *status;
    ARRAY(formula_term) terms;
} parser;

static double add(double a, double b)
{
    return a + b;
}

static double subtract(double a, double b)
{
    return a - b;
}

static double multiply(double a, double b)
{
    return a * b;
}

static double divide(double a, double b)
{
    return a / b;
}

static double negate(double a)
{
    return -a;
}

static const struct {
    const char *name;
    double (*unary)(double);
    double (*binary)(double, double); /* is applied along any number of arguments */
} functions[] = {
    {"floor", floor}, {"ceil", ceil},      {"round", round},    {"trunc", trunc},    {"abs", fabs},      {"sqrt", sqrt},
    {"exp", exp},     {"ln", log},         {"log", log10},      {"log2", log2},      {"sin", sin},       {"cos", cos},
    {"tan", tan},     {"min", NULL, fmin}, {"max", NULL, fmax}, {"mod", NULL, fmod}, {"pow", NULL, pow},
};

static bool take(parser *self, const char *symbol)
{
    self->at += strspn(self->at, " \t");
    bool found = strncmp(self->at, symbol, strlen(symbol)) == 0;
    self->at += found ? strlen(symbol) : 0;
    return found;
}

static bool expected(const parser *self, const char *what)
{
    return *self->at ? status_fail(self->status, "%s is expected at \"%s\"", what, self->at)
                     : status_fail(self->status, "%s is expected at its end", what);
}

static bool emit(parser *self, formula_term term)
{
    ARRAY_PUSH(self->terms, term);
    return true;
}

static int word_size(const char *at)
{
    int size = 0;
    while (isalnum((unsigned char)at[size]) || at[size] == '_')
        size++;
    return size;
}

static bool take_word(parser *self, const char *word, int (*compare)(const char *, const char *, size_t))
{
    size_t size = strlen(word);
    bool found = (size_t)word_size(self->at) == size && compare(self->at, word, size) == 0;
    self->at += found ? size : 0;
    return found;
}

static bool read_variable(parser *self)
{
    for (uint32_t i = 0; i < self->owner->uniform_count; i++) {
        shader_type type = self->owner->uniforms[i].type;
        if (type != SHADER_POINT && type != SHADER_COLOR && take_word(self, self->names[i], strncmp))
            return emit(self, (formula_term){TERM_VALUE, .value = i});
    }
    if (take_word(self, "WIDTH", strncasecmp))
        return emit(self, (formula_term){TERM_WIDTH});
    if (take_word(self, "HEIGHT", strncasecmp))
        return emit(self, (formula_term){TERM_HEIGHT});
    return status_fail(self->status, "$%.*s is not $WIDTH, $HEIGHT or an input that is one number", word_size(self->at),
                       self->at);
}

/* Not strtod(), which follows the locale. */
static bool read_number(parser *self)
{
    double number = 0, scale = 1;
    for (; isdigit((unsigned char)*self->at); self->at++)
        number = number * 10 + (*self->at - '0');
    for (self->at += *self->at == '.'; isdigit((unsigned char)*self->at); self->at++) {
        number = number * 10 + (*self->at - '0');
        scale *= 10;
    }
    return emit(self, (formula_term){TERM_NUMBER, .number = number / scale});
}

static bool read_sum(parser *self);

static bool read_call(parser *self)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!take_word(self, functions[i].name, strncasecmp))
            continue;
        if (!(take(self, "(") || expected(self, "(")) || !read_sum(self))
            return false;
        if (functions[i].unary)
            emit(self, (formula_term){TERM_UNARY, .unary = functions[i].unary});
        while (functions[i].binary && take(self, ","))
            if (!read_sum(self) || !emit(self, (formula_term){TERM_BINARY, .binary = functions[i].binary}))
                return false;
        return take(self, ")") || expected(self, ")");
    }
    return expected(self, "a number, a $name or a function");
}

static bool read_atom(parser *self)
{
    if (take(self, "("))
        return read_sum(self) && (take(self, ")") || expected(self, ")"));
    if (take(self, "$"))
        return read_variable(self);
    return isdigit((unsigned char)*self->at) || *self->at == '.' ? read_number(self) : read_call(self);
}

static bool read_power(parser *self)
{
    if (take(self, "-"))
        return read_power(self) && emit(self, (formula_term){TERM_UNARY, .unary = negate});
    if (!read_atom(self))
        return false;
    return !(take(self, "**") || take(self, "^")) ||
           (read_power(self) && emit(self, (formula_term){TERM_BINARY, .binary = pow}));
}

static bool read_product(parser *self)
{
    bool good = read_power(self);
    while (good && (take(self, "*") || take(self, "/") || take(self, "%"))) {
        formula_term term = {TERM_BINARY, .binary = self->at[-1] == '*'   ? multiply
                                                    : self->at[-1] == '/' ? divide
                                                                          : fmod};
        good = read_power(self) && emit(self, term);
    }
    return good;
}

static bool read_sum(parser *self)
{
    bool good = read_product(self);
    while (good && (take(self, "+") || take(self, "-"))) {
        formula_term term = {TERM_BINARY, .binary = self->at[-1] == '+' ? add : subtract};
        good = read_product(self) && emit(self, term);
    }
    return good;
}

bool formula_parse(shader *owner, const char *const *names, const char *text, formula *result, scrim_status *status)
{
    if (strlen(text) > LONGEST_FORMULA)
        return status_fail(status, "it is too long");
    parser work = {owner, names, text, status};
    bool good = read_sum(&work) && (!*work.at || expected(&work, "an operator")) &&
                (work.terms.count <= SHADER_MOST_TERMS || status_fail(status, "it is too long"));
    if (good && work.terms.count) {
        size_t bytes = work.terms.count * sizeof(formula_term);
        *result = (formula){memcpy(shared_attach(owner, bytes), work.terms.items, bytes), (uint32_t)work.terms.count};
    }
    ARRAY_FREE(work.terms);
    return good;
}
