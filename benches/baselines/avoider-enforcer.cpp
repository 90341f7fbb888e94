// A single-purpose, single-thread avoider-enforcer solver with the cheapest rules only: the speed to beat.
// The benchmark command builds it, with -O3 -march=native.
// Run:   ./avoider-enforcer avoider|enforcer < game.txt     (a `cells:` line, then one set a line; at most 64 cells)
// Prints: winner, nodes, seconds.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using u64 = uint64_t;

constexpr size_t SLOTS = 1 << 25;  // 256 MiB: 63 bits of hash, and the result in the lowest
static std::vector<u64> table(SLOTS), arena;
static u64 nodes;

static u64 mix(u64 x) {
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

// `sets` holds what is left of the sets that the enforcer has not touched. Cells in no set are gone:
// only who moves last matters, and the mover follows from the number of live cells.
static bool avoider_wins(u64* sets, int count, bool avoider_last) {
    nodes++;
    u64 singles = 0, live = 0, hash = avoider_last;
    for (int i = 0; i < count; i++) {
        if (!sets[i]) return false;
        if (!(sets[i] & (sets[i] - 1))) singles |= sets[i];
    }
    if (singles) {
        if (avoider_last || (singles & (singles - 1))) return false;
        count = std::remove_if(sets, sets + count, [&](u64 s) { return s & singles; }) - sets;
        avoider_last = true, hash = 1;
    }
    double potential = 0;
    for (int i = 0; i < count; i++) {
        live |= sets[i], hash += mix(sets[i] + 0x632be59bd9b4e019);
        potential += 1.0 / (1ull << std::min(__builtin_popcountll(sets[i]), 62));
    }
    if (potential < (avoider_last ? 0.5 : 1)) return true;
    hash = mix(hash) | 1;
    u64& slot = table[hash >> 39];
    if ((slot | 1) == hash) return slot & 1;

    // A cell is at least as good as any other that lies in all of its sets; light cells go first.
    u64 common[64], order[64], dropped = 0;
    u64 weight[64] = {};
    std::fill(common, common + 64, ~0ull);
    for (int i = 0; i < count; i++)
        for (u64 m = sets[i]; m; m &= m - 1) {
            int cell = __builtin_ctzll(m);
            common[cell] &= sets[i], weight[cell] += (1ull << 24) >> std::min(__builtin_popcountll(sets[i]), 24);
        }
    int moves = 0;
    for (u64 m = live; m; m &= m - 1) {
        int cell = __builtin_ctzll(m);
        if (!(dropped >> cell & 1)) dropped |= common[cell] & ~(1ull << cell);
    }
    for (u64 m = live & ~dropped; m; m &= m - 1) order[moves++] = weight[__builtin_ctzll(m)] << 6 | __builtin_ctzll(m);
    std::sort(order, order + moves);

    bool avoider_moves = (__builtin_popcountll(live) & 1) == avoider_last, result = !avoider_moves;
    u64* next = sets + count;
    for (int i = 0; i < moves && result != avoider_moves; i++) {
        u64 cell = 1ull << (order[i] & 63);
        int left = 0;
        for (int j = 0; j < count; j++)
            if (avoider_moves || !(sets[j] & cell)) next[left++] = sets[j] & ~cell;
        result = avoider_wins(next, left, avoider_last);
    }
    slot = (hash & ~1ull) | result;
    return result;
}

int main(int argc, char** argv) {
    if (argc != 2) return fputs("usage: avoider-enforcer avoider|enforcer < game\n", stderr), 2;
    std::map<std::string, int> cells;
    for (std::string line, word; std::getline(std::cin, line);) {
        std::istringstream words(line.substr(0, line.find('#')));
        if (!(words >> word) || word == "first:") continue;
        if (word == "cells:") {
            while (words >> word) cells.emplace(word, cells.size());
            if (cells.size() > 64) return fputs("more than 64 cells\n", stderr), 2;
            continue;
        }
        u64 set = 0;
        if (word != "{}") do set |= 1ull << cells.at(word); while (words >> word);
        arena.push_back(set);
    }
    int count = arena.size();
    arena.resize(count * 66 + 1);
    auto begin = std::chrono::steady_clock::now();
    bool win = avoider_wins(arena.data(), count, (argv[1][0] == 'a') == (cells.size() & 1));
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - begin;
    printf("%s %llu %.6f\n", win ? "avoider" : "enforcer", (unsigned long long)nodes, seconds.count());
}
