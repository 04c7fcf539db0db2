/* The batch job on upright rects as one would first write it: cJSON parses each line and prints each answer.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <cJSON.h>

#define BAND 1e-9

typedef struct box {
    double left, top, right, bottom;
} box;

static double number(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static box read_box(const cJSON *pair, const char *key) {
    const cJSON *rect = cJSON_GetObjectItemCaseSensitive(pair, key);
    double x = number(rect, "x"), y = number(rect, "y");
    return (box){x, y, x + number(rect, "w"), y + number(rect, "h")};
}

static void add_hit(cJSON *answer, box a, box b, box common) {
    static const double NORMALS[4][2] = {{1, 0}, {0, 1}, {0, -1}, {-1, 0}};
    double x = (common.left + common.right) / 2, y = (common.top + common.bottom) / 2;
    const double depths[4] = {a.right - b.left, a.bottom - b.top, b.bottom - a.top, b.right - a.left};
    const double points[4][2] = {{a.right, y}, {x, a.bottom}, {x, a.top}, {a.left, y}};
    int side = 0;
    for (int i = 1; i < 4; i++)
        side = depths[i] < depths[side] - BAND ? i : side;

    cJSON_AddStringToObject(answer, "relation", depths[side] > BAND ? "overlap" : "touch");
    cJSON *rect = cJSON_AddObjectToObject(answer, "rect");
    cJSON_AddNumberToObject(rect, "x", common.left);
    cJSON_AddNumberToObject(rect, "y", common.top);
    cJSON_AddNumberToObject(rect, "w", common.right - common.left);
    cJSON_AddNumberToObject(rect, "h", common.bottom - common.top);
    cJSON_AddItemToObject(answer, "normal", cJSON_CreateDoubleArray(NORMALS[side], 2));
    cJSON_AddNumberToObject(answer, "depth", depths[side]);
    cJSON_AddItemToObject(answer, "point", cJSON_CreateDoubleArray(points[side], 2));
}

static cJSON *answer_pair(const cJSON *pair) {
    box a = read_box(pair, "a"), b = read_box(pair, "b");
    box common = {fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right), fmin(a.bottom, b.bottom)};
    double distance = hypot(fmax(common.left - common.right, 0), fmax(common.top - common.bottom, 0));
    cJSON *answer = cJSON_CreateObject();
    cJSON_AddNumberToObject(answer, "id", number(pair, "id"));
    cJSON_AddBoolToObject(answer, "hit", distance <= BAND);
    if (distance <= BAND) {
        add_hit(answer, a, b, common);
    } else {
        cJSON_AddStringToObject(answer, "relation", "apart");
        cJSON_AddNumberToObject(answer, "distance", distance);
    }
    return answer;
}

int main(int argc, char **argv) {
    FILE *input = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!input) {
        fputs("usage: plain_loop PAIRS.jsonl\n", stderr);
        return 2;
    }
    char line[512];
    while (fgets(line, sizeof line, input)) {
        cJSON *pair = cJSON_Parse(line), *answer = answer_pair(pair);
        char *text = cJSON_PrintUnformatted(answer);
        puts(text);
        free(text);
        cJSON_Delete(answer);
        cJSON_Delete(pair);
    }
    return fclose(input);
}
