/* A spreadsheet's row of totals, subtotals or averages would make a good shape. It shows by its label, and by
 * its first number, which adds up those of all rows above it, or of those since the last such row. */
#ifndef CLI_RECORDS_TABLE_SUMS_H
#define CLI_RECORDS_TABLE_SUMS_H

#include "records/csv.h"

typedef struct running_sum {
    double total;
    size_t rows;
} running_sum;

/* All zeros is the start of a table. */
typedef struct table_sums {
    running_sum all, group;
    bool has_group_ended;
} table_sums;

typedef enum row_verdict {
    ROW_OF_DATA,
    ROW_IN_DOUBT, /* it has the label, but the evidence falls short */
    ROW_OF_TOTALS,
    ROW_OF_AVERAGES,
} row_verdict;

/* Call it for each row in turn, with its first number or NaN. */
row_verdict sums_judge_row(table_sums *sums, const csv_row *row, double number);

#endif
