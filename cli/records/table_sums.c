#include "records/table_sums.h"

#include <math.h>

/* From weak to strong. A label that is one word of a cell, as in "East Total", may be part of a name, so it
 * needs an exact number; one that is the whole cell needs only a rounded one. */
typedef enum evidence {
    NO_EVIDENCE,
    WEAK,
    STRONG,
} evidence;

typedef struct labels {
    const word *words;
    size_t count;
} labels;

static bool is_label(labels known, slice text) {
    word name = word_of(text);
    return word_is_among(known.words, known.count, &name);
}

static evidence label_in_cell(labels known, slice text) {
    text.end -= text.end[-1] == ':';
    if (is_label(known, text))
        return STRONG;
    slice first = {text.start, text.start}, last = {text.end, text.end};
    while (first.end < text.end && !is_blank(*first.end) && *first.end != ':')
        first.end++;
    while (last.start > first.end && !is_blank(last.start[-1]))
        last.start--;
    return first.end < text.end && (is_label(known, first) || is_label(known, last)) ? WEAK : NO_EVIDENCE;
}

static evidence stronger(evidence a, evidence b) {
    return a > b ? a : b;
}

static evidence label_in_row(labels known, const csv_row *row) {
    evidence found = NO_EVIDENCE;
    for (size_t i = 0; i < row->filled; i++) {
        slice text = row->cells[i].text;
        if (text.start < text.end && (is_letter(*text.start) || is_letter(text.end[-1])))
            found = stronger(found, label_in_cell(known, text));
    }
    return found;
}

static evidence agreement(double number, running_sum sum, row_verdict kind) {
    if (sum.total == 0)
        return NO_EVIDENCE;
    double error = fabs(number - (kind == ROW_OF_AVERAGES ? sum.total / (double)sum.rows : sum.total));
    if (error <= 1e-9 * fabs(number))
        return STRONG;
    return error <= 0.5 + 1e-6 * fabs(number) ? WEAK : NO_EVIDENCE;
}

static row_verdict judge(const table_sums *sums, const csv_row *row, double number, row_verdict kind,
                         labels known) {
    evidence value = stronger(agreement(number, sums->all, kind), agreement(number, sums->group, kind));
    if (value == NO_EVIDENCE && kind == ROW_OF_AVERAGES) /* "average" is an everyday value of a column */
        return ROW_OF_DATA;
    evidence label = label_in_row(known, row);
    if (label != NO_EVIDENCE && value != NO_EVIDENCE)
        return label == STRONG || value == STRONG ? kind : ROW_IN_DOUBT;
    return label == STRONG ? ROW_IN_DOUBT : ROW_OF_DATA;
}

static void add_to(running_sum *sum, double number) {
    sum->total += number;
    sum->rows++;
}

row_verdict sums_judge_row(table_sums *sums, const csv_row *row, double number) {
    static const word totals[] = {{"total"},     {"totals"},        {"grand total"}, {"subtotal"},
                                  {"subtotals"}, {"sub-total"},     {"sub total"},   {"sum"},
                                  {"summe"},     {"zwischensumme"}, {"gesamt"},      {"totale"},
                                  {"totaal"},    {"suma"},          {"somme"},       {"sous-total"}};
    static const word means[] = {{"average"}, {"avg"}, {"mean"}, {"mittelwert"}, {"moyenne"}, {"promedio"}};
    if (isnan(number))
        return ROW_OF_DATA;
    row_verdict verdict = judge(sums, row, number, ROW_OF_TOTALS, (labels){totals, COUNT_OF(totals)});
    if (verdict == ROW_OF_DATA)
        verdict = judge(sums, row, number, ROW_OF_AVERAGES, (labels){means, COUNT_OF(means)});
    if (verdict > ROW_IN_DOUBT) {
        sums->has_group_ended = true;
        return verdict;
    }
    if (sums->has_group_ended)
        *sums = (table_sums){.all = sums->all};
    add_to(&sums->all, number);
    add_to(&sums->group, number);
    return verdict;
}
