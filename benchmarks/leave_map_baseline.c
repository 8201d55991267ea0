/* A leave map by MAGPIE's method, in plain C: bit updates, and a fill by one walk of the KLV graph.
 *
 * usage: leave_map_baseline TABLE.klv2 RACKS MOVES ROUNDS
 * RACKS holds 27 counts a rack, one byte each. MOVES holds letters of the first rack, one byte each.
 * Prints the seconds and a checksum for the fills, and then for the moves.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { LETTERS = 27, RACK_SIZE = 7 };
#define CHILD(node) ((node) & 0x3FFFFF)
#define IS_LAST(node) ((node) & 0x400000)
#define ACCEPTS(node) ((node) >> 23 & 1)
#define TILE(node) ((node) >> 24)

typedef struct {
    const uint32_t *nodes;
    const float *values;
    uint32_t *leaves_from; /* The leaves at or under a node and its later siblings. */
} Table;

typedef struct {
    double values[1 << RACK_SIZE];
    int base[LETTERS], reversed[RACK_SIZE], index;
    uint8_t counts[LETTERS], held[RACK_SIZE];
    int distinct;
} LeaveMap;

static void *read_file(const char *path, long *size) {
    FILE *file = fopen(path, "rb");
    if (!file) exit(1);
    fseek(file, 0, SEEK_END);
    *size = ftell(file);
    rewind(file);
    void *data = malloc(*size);
    if (fread(data, 1, *size, file) != (size_t)*size) exit(1);
    fclose(file);
    return data;
}

static uint32_t count_leaves(Table *table, uint32_t place) {
    if (!table->leaves_from[place]) {
        uint32_t node = table->nodes[place];
        table->leaves_from[place] = ACCEPTS(node) +
                                    (CHILD(node) ? count_leaves(table, CHILD(node)) : 0) +
                                    (IS_LAST(node) ? 0 : count_leaves(table, place + 1));
    }
    return table->leaves_from[place];
}

static void init(LeaveMap *map, const uint8_t *rack) {
    int base = 0;
    map->distinct = 0;
    for (int letter = 0; letter < LETTERS; letter++) {
        int count = map->counts[letter] = rack[letter];
        map->base[letter] = base;
        if (count) map->held[map->distinct++] = letter;
        for (int j = 0; j < count; j++) map->reversed[base + j] = 1 << (base + count - 1 - j);
        base += count;
    }
    map->index = (1 << base) - 1;
}

static inline void take(LeaveMap *map, int letter) {
    map->index &= ~(1 << (map->base[letter] + --map->counts[letter]));
}

static inline void add(LeaveMap *map, int letter) {
    map->index |= 1 << (map->base[letter] + map->counts[letter]++);
}

/* Extend the leave at `index` by each letter from `held[first]` on. `place` is 0 once the walk has
 * died. Siblings are scanned once for all the letters. */
static void walk(LeaveMap *map, const Table *table, uint8_t *kept, int first, int index,
                 uint32_t place, uint32_t rank) {
    uint32_t start = place;
    for (int i = first; i < map->distinct; i++) {
        uint32_t letter = map->held[i];
        if (kept[i] == map->counts[letter]) continue;
        while (place && TILE(table->nodes[place]) < letter)
            place = IS_LAST(table->nodes[place]) ? 0 : place + 1;
        int found = place && TILE(table->nodes[place]) == letter;
        uint32_t here = found ? rank + table->leaves_from[start] - table->leaves_from[place] : 0;
        int longer = index | 1 << (map->base[letter] + kept[i]++);
        map->values[longer] = found ? table->values[here] : 0;
        walk(map, table, kept, i, longer, found ? CHILD(table->nodes[place]) : 0, here + 1);
        kept[i]--;
    }
}

static void fill(LeaveMap *map, const Table *table, const uint8_t *rack) {
    uint8_t kept[RACK_SIZE] = {0};
    init(map, rack);
    map->values[0] = 0;
    walk(map, table, kept, 0, 0, CHILD(table->nodes[0]), 0);
}

static double seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    long size, rack_bytes, move_count;
    const uint32_t *file = read_file(argv[1], &size);
    const uint8_t *racks = read_file(argv[2], &rack_bytes), *moves = read_file(argv[3], &move_count);
    Table table = {file + 1, (const float *)(file + file[0] + 2), calloc(file[0], 4)};
    count_leaves(&table, CHILD(table.nodes[0]));
    LeaveMap map;

    double began = seconds(), sum = 0;
    for (long start = 0; start < rack_bytes; start += LETTERS) {
        fill(&map, &table, racks + start);
        take(&map, map.held[0]);
        sum += map.values[map.index];
    }
    printf("%.9f %.17g\n", seconds() - began, sum);

    fill(&map, &table, racks);
    began = seconds(), sum = 0;
    for (int round = atoi(argv[4]); round > 0; round--) {
        for (long move = 0; move < move_count; move++) {
            take(&map, moves[move]);
            sum += map.values[map.index];
            add(&map, moves[move]);
        }
    }
    printf("%.9f %.17g\n", seconds() - began, sum);
    return 0;
}
