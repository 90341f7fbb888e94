// A single-purpose, single-thread Paintbucket solver: the speed the generic engine has to beat.
// The benchmark command builds it, with -O3 -march=native. It needs an x86 processor with BMI2.
// Run:   ./paintbucket black|white < board.txt     (a grid or a bipartite graph; at most 64 groups of each colour)
// Prints: winner, nodes, seconds.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <immintrin.h>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using u64 = uint64_t;

// The contracted bipartite graph. Side 0 holds the mover's vertices.
struct Graph {
    int n[2];
    u64 adj[2][64];
};

struct Entry {
    u64 hi;
    u64 lo : 55, work : 8, win : 1;
};

constexpr size_t BUCKETS = 1 << 22;  // four entries each: 256 MiB
static std::vector<Entry> table(BUCKETS * 4);
static u64 nodes;

static u64 mix(u64 x) {
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

static void play(const Graph& g, int v, Graph& out) {
    u64 merged = g.adj[1][v], first = merged & -merged, keep = ~merged | first, row = 0;
    for (u64 m = merged; m; m &= m - 1) row |= g.adj[0][__builtin_ctzll(m)];
    out.n[0] = out.n[1] = 0;
    for (int i = 0; i < g.n[0]; i++)
        if (keep >> i & 1) out.adj[1][out.n[1]++] = _pext_u64(first >> i & 1 ? row : g.adj[0][i], ~(1ull << v));
    for (int i = 0; i < g.n[1]; i++)
        if (i != v) out.adj[0][out.n[0]++] = _pext_u64(g.adj[1][i] | (g.adj[1][i] & merged ? first : 0), keep);
}

static int most_leaves(const Graph& g, int side) {
    u64 leaves = 0;
    for (int i = 0; i < g.n[side]; i++) leaves |= u64(__builtin_popcountll(g.adj[side][i]) == 1) << i;
    int best = 0;
    for (int i = 0; i < g.n[!side]; i++) best = std::max(best, __builtin_popcountll(g.adj[!side][i] & leaves));
    return best;
}

// +1 or -1 where the leaf lemma decides the position for the mover, else 0.
static int decided(const Graph& g) {
    if (g.n[1] == 1) return 1;
    if (g.n[0] == 1) return -1;
    if (most_leaves(g, 0) >= g.n[1]) return 1;
    return most_leaves(g, 1) > g.n[0] ? -1 : 0;
}

// Relabels by refined degree, then fingerprints the whole adjacency matrix: equal matrices are isomorphic graphs.
static void fingerprint(const Graph& g, u64& hi, u64& lo) {
    u64 colour[2][64];
    for (int i = 0; i < g.n[0]; i++) colour[0][i] = mix(__builtin_popcountll(g.adj[0][i]));
    for (int side : {1, 0, 1})
        for (int i = 0; i < g.n[side]; i++) {
            u64 sum = 1;
            for (u64 m = g.adj[side][i]; m; m &= m - 1) sum += colour[!side][__builtin_ctzll(m)];
            colour[side][i] = mix(sum);
        }
    u64 order[64], bit[64];
    for (int i = 0; i < g.n[1]; i++) order[i] = colour[1][i] << 6 | i;
    std::sort(order, order + g.n[1]);
    for (int i = 0; i < g.n[1]; i++) bit[order[i] & 63] = 1ull << i;
    hi = lo = 0;
    for (int i = 0; i < g.n[0]; i++) {
        u64 row = 0;
        for (u64 m = g.adj[0][i]; m; m &= m - 1) row |= bit[__builtin_ctzll(m)];
        hi += mix(row);
        lo += mix(row ^ 0xd6e8feb86659fd93);
    }
    lo >>= 9;
}

// Cheap moves are tried first. The weights were tuned by hill climbing on node counts, on boards up to 7x8.
static int cost(const Graph& g, int v) {
    u64 merged = g.adj[1][v], reached = 0, twice = 0;
    int least = 5, most = 0, own_leaves = 0, own_links = 0, new_leaves = 0, new_links = 0;
    for (u64 m = merged; m; m &= m - 1) {
        u64 row = g.adj[0][__builtin_ctzll(m)];
        int degree = __builtin_popcountll(row);
        twice |= reached & row, reached |= row;
        least = std::min(least, degree), most = std::max(most, degree);
        own_leaves += degree == 1, own_links += degree == 2;
    }
    twice &= ~(1ull << v);
    for (u64 m = twice; m; m &= m - 1) {
        int others = __builtin_popcountll(g.adj[1][__builtin_ctzll(m)] & ~merged);
        new_leaves += others == 0, new_links += others == 1;
    }
    int degree = __builtin_popcountll(merged), reach = __builtin_popcountll(reached) - 1;
    return 100000 - 12 * degree - 30 * reach - 80 * __builtin_popcountll(twice) + 104 * new_leaves + 16 * new_links -
           32 * own_leaves - 4 * least + 16 * most + 8 * own_links - 112 * (reach == 1) - 208 * (reach == 2) -
           24 * (degree == 1);
}

static bool wins(const Graph& g) {
    u64 start = nodes++, hi, lo;
    if (int verdict = decided(g)) return verdict > 0;
    fingerprint(g, hi, lo);
    Entry* bucket = &table[(hi & (BUCKETS - 1)) * 4];
    for (int i = 0; i < 4; i++)
        if (bucket[i].hi == hi && bucket[i].lo == lo) return bucket[i].win;

    int moves[64], count = 0;
    for (int v = 0; v < g.n[1]; v++) {
        bool has_twin = std::find(g.adj[1], g.adj[1] + v, g.adj[1][v]) != g.adj[1] + v;
        if (!has_twin) moves[count++] = cost(g, v) * 64 + v;
    }
    std::sort(moves, moves + count);
    bool win = false;
    Graph child;
    for (int i = 0; i < count && !win; i++) {
        play(g, moves[i] & 63, child);
        win = !wins(child);
    }
    Entry* victim = std::min_element(bucket, bucket + 4, [](auto& a, auto& b) { return a.work < b.work; });
    *victim = {hi, lo, u64(64 - __builtin_clzll(nodes - start)), win};
    return win;
}

static Graph from_grid(const std::vector<std::string>& rows, bool black) {
    int h = rows.size(), w = rows[0].size();
    auto side = [&](int p) { return int((rows[p / w][p % w] == 'B') != black); };
    auto around = [&](int p) {
        std::vector<int> out;
        if (p % w) out.push_back(p - 1);
        if (p % w < w - 1) out.push_back(p + 1);
        if (p >= w) out.push_back(p - w);
        if (p < (h - 1) * w) out.push_back(p + w);
        return out;
    };
    Graph g{};
    std::vector<int> group(h * w, -1);
    for (int p = 0; p < h * w; p++) {
        if (group[p] >= 0) continue;
        if (g.n[side(p)] == 64) fputs("more than 64 groups of one colour\n", stderr), exit(2);
        group[p] = g.n[side(p)]++;
        for (std::vector<int> todo{p}; !todo.empty();) {
            int q = todo.back();
            todo.pop_back();
            for (int r : around(q))
                if (group[r] < 0 && side(r) == side(p)) group[r] = group[p], todo.push_back(r);
        }
    }
    for (int p = 0; p < h * w; p++)
        for (int q : around(p))
            if (side(q) != side(p)) g.adj[side(p)][group[p]] |= 1ull << group[q];
    return g;
}

// The lines `black: NAMES` and `white: NAMES`, then one edge a line, each between the two colours.
static Graph from_edges(const std::vector<std::string>& lines, bool black) {
    Graph g{};
    std::map<std::string, std::pair<int, int>> place;
    for (const std::string& line : lines) {
        std::istringstream words(line);
        std::string first, name;
        words >> first;
        if (first.back() == ':') {
            int side = (first == "black:") != black;
            while (words >> name) place[name] = {side, g.n[side]++};
            if (g.n[side] > 64) fputs("more than 64 vertices of one colour\n", stderr), exit(2);
            continue;
        }
        words >> name;
        auto [side, u] = place.at(first);
        int v = place.at(name).second;
        g.adj[side][u] |= 1ull << v, g.adj[!side][v] |= 1ull << u;
    }
    return g;
}

int main(int argc, char** argv) {
    if (argc != 2) return fputs("usage: paintbucket black|white < board\n", stderr), 2;
    bool black = argv[1][0] == 'b';
    std::vector<std::string> lines;
    for (std::string line; std::getline(std::cin, line);)
        if (!line.empty()) lines.push_back(line);
    Graph g = lines[0].find(':') == std::string::npos ? from_grid(lines, black) : from_edges(lines, black);
    auto begin = std::chrono::steady_clock::now();
    bool win = g.n[1] == 0 || (g.n[0] > 0 && wins(g));
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - begin;
    printf("%s %llu %.6f\n", win == black ? "black" : "white", (unsigned long long)nodes, seconds.count());
}
