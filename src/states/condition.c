// Compiles a condition by recursive descent to postfix steps, and runs those on a stack of bits.
#include "states/condition.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

#define SPACES " \t\r\n"
#define SIGNS "()<>=!&|"

enum {
    LARGEST_EXPONENT = 400, // past any double's
};

// A comparison is the set of orders for which it holds.
enum {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
    NOT = 8,
    AND,
    OR,
};

typedef struct operand {
    int32_t parameter; // -1 for the number
    float number;
} operand;

typedef struct gr_condition_step {
    int32_t operation;
    operand left, right;
} step;

// Each level of depth leaves at most the left sides of an `or` and an `and` waiting.
_Static_assert(2 * (GR_CONDITION_MOST_DEPTH + 1) < 64, "the stack is one word");

typedef struct parser {
    const char *text, *at;
    char token[GR_CONDITION_MOST_BYTES + 1]; // that which starts at `at`; empty at the end
    gr_roster parameters;
    step *steps; // null while they are only counted
    int32_t count, depth;
    goral_error *error;
} parser;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// strtod would take its decimal point from the locale.
static bool read_number(const char *word, float *number) {
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0) {
        *number = *word == 't';
        return true;
    }
    const char *at = word + (*word == '-' || *word == '+');
    double whole = 0;
    int digits = 0, exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
            continue;
        }
        digits++;
        if (whole < 1e17) {
            whole = whole * 10 + (*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    if (*at == 'e' || *at == 'E') {
        int sign = at[1] == '-' ? -1 : 1, written = 0;
        at += 1 + (at[1] == '-' || at[1] == '+');
        if (!is_digit(*at))
            return false;
        for (; is_digit(*at); at++)
            written = GR_MIN(written * 10 + (*at - '0'), 10 * LARGEST_EXPONENT);
        exponent += sign * written;
    }
    if (!digits || *at)
        return false;
    double power = 1;
    for (int i = 0; whole > 0 && i < GR_MIN(GR_MAX(exponent, -exponent), LARGEST_EXPONENT); i++)
        power *= 10;
    whole = exponent < 0 ? whole / power : whole * power;
    *number = (float)(*word == '-' ? -whole : whole);
    return true;
}

static bool is_word(const char *text) {
    return *text && !text[strcspn(text, SPACES SIGNS)] && strcmp(text, "and") != 0 &&
           strcmp(text, "or") != 0 && strcmp(text, "not") != 0;
}

bool gr_condition_can_name(const char *name) {
    float number;
    return is_word(name) && !read_number(name, &number);
}

static void next_token(parser *p) {
    p->at += strlen(p->token);
    p->at += strspn(p->at, SPACES);
    size_t length = strcspn(p->at, SPACES SIGNS);
    if (!length && *p->at) {
        char second = strchr("&|", *p->at) ? *p->at : '=';
        length = !strchr("()", *p->at) && p->at[1] == second ? 2 : 1;
    }
    memcpy(p->token, p->at, length);
    p->token[length] = 0;
}

static bool accept(parser *p, const char *token) {
    if (strcmp(p->token, token) != 0)
        return false;
    next_token(p);
    return true;
}

static bool expected(parser *p, const char *what) {
    if (!*p->token)
        return gr_fail(p->error, GORAL_ERROR_ARGUMENT, "expected %s, but it ends", what);
    return gr_fail(p->error, GORAL_ERROR_ARGUMENT, "expected %s, not \"%s\"", what, p->token);
}

static bool emit(parser *p, step made) {
    if (p->steps)
        p->steps[p->count] = made;
    p->count++;
    return true;
}

static bool emit_logic(parser *p, int32_t operation) {
    return emit(p, (step){operation, {.parameter = -1}, {.parameter = -1}});
}

static bool parse_operand(parser *p, operand *result) {
    *result = (operand){.parameter = -1};
    if (!is_word(p->token))
        return expected(p, "a parameter or a number");
    if (!read_number(p->token, &result->number)) {
        result->parameter = gr_roster_find(p->parameters, p->token);
        if (result->parameter < 0) {
            gr_roster_refuse(p->parameters, p->token, "parameter", "the graph", p->error);
            return false;
        }
    }
    if (!isfinite(result->number))
        return gr_fail(p->error, GORAL_ERROR_ARGUMENT, "%s is too large", p->token);
    next_token(p);
    return true;
}

static bool parse_comparison(parser *p) {
    static const char *const signs[] = {
        [LESS] = "<",    [LESS | EQUAL] = "<=",    [EQUAL] = "==",
        [GREATER] = ">", [GREATER | EQUAL] = ">=", [LESS | GREATER] = "!=",
    };
    step made = {LESS | GREATER, .right = {.parameter = -1}};
    if (!parse_operand(p, &made.left))
        return false;
    if (strcmp(p->token, "=") == 0)
        return expected(p, "\"==\"");
    for (int32_t orders = LESS; orders < (int32_t)GR_COUNT_OF(signs); orders++)
        if (accept(p, signs[orders])) {
            made.operation = orders;
            return parse_operand(p, &made.right) && emit(p, made);
        }
    return emit(p, made);
}

static bool parse_any(parser *p);

static bool parse_term(parser *p) {
    bool negated = accept(p, "not") || accept(p, "!");
    if (!negated && !accept(p, "("))
        return parse_comparison(p);
    if (++p->depth > GR_CONDITION_MOST_DEPTH)
        return gr_fail(p->error, GORAL_ERROR_LIMIT, "it is nested past the limit of %d",
                       GR_CONDITION_MOST_DEPTH);
    bool ok = negated ? parse_term(p) && emit_logic(p, NOT)
                      : parse_any(p) && (accept(p, ")") || expected(p, "\"and\", \"or\" or \")\""));
    p->depth--;
    return ok;
}

static bool parse_all(parser *p) {
    bool ok = parse_term(p);
    while (ok && (accept(p, "and") || accept(p, "&&")))
        ok = parse_term(p) && emit_logic(p, AND);
    return ok;
}

static bool parse_any(parser *p) {
    bool ok = parse_all(p);
    while (ok && (accept(p, "or") || accept(p, "||")))
        ok = parse_all(p) && emit_logic(p, OR);
    return ok;
}

static bool parse(parser *p) {
    p->at = p->text;
    p->count = 0;
    next_token(p);
    if (!*p->token || (parse_any(p) && (!*p->token || expected(p, "\"and\" or \"or\""))))
        return true;
    int column = 1;
    for (const char *c = p->text; c < p->at; c++)
        column += ((unsigned char)*c & 0xC0) != 0x80;
    gr_error_prefix(p->error, "column %d", column);
    return false;
}

bool gr_condition_compile(gr_condition *condition, const char *text, gr_roster parameters,
                          gr_arena *arena, goral_error *error) {
    parser p = {.text = text ? text : "", .parameters = parameters, .error = error};
    if (strlen(p.text) > GR_CONDITION_MOST_BYTES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "it is past the limit of %d bytes",
                       GR_CONDITION_MOST_BYTES);
    if (!parse(&p))
        return false;
    p.steps = gr_arena_new(arena, step, (size_t)p.count);
    if (!p.steps)
        return gr_out_of_memory(error);
    *condition = (gr_condition){p.steps, p.count};
    return parse(&p);
}

static float value_of(operand side, const float *values) {
    return side.parameter < 0 ? side.number : values[side.parameter];
}

bool gr_condition_holds(const gr_condition *condition, const float *values) {
    uint64_t stack = 1;
    for (int32_t i = 0; i < condition->count; i++) {
        const step *now = &condition->steps[i];
        if (now->operation == NOT) {
            stack ^= 1;
        } else if (now->operation == AND) {
            stack = (stack >> 1) & (stack | ~UINT64_C(1));
        } else if (now->operation == OR) {
            stack = (stack >> 1) | (stack & 1);
        } else {
            float left = value_of(now->left, values), right = value_of(now->right, values);
            int32_t order = left < right ? LESS : left > right ? GREATER : EQUAL;
            stack = stack << 1 | ((now->operation & order) != 0);
        }
    }
    return stack & 1;
}

bool gr_condition_reads(const gr_condition *condition, int32_t parameter) {
    for (int32_t i = 0; i < condition->count; i++)
        if (condition->steps[i].left.parameter == parameter ||
            condition->steps[i].right.parameter == parameter)
            return true;
    return false;
}
