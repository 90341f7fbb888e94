// A single-purpose, single-thread Atropos-k solver: the speed the generic engine has to beat.
// The benchmark command builds it, with -O3 -march=native.
// Run:   ./atropos K < board.txt      (K = 0 for no limit; the triangle's rows alone; at most 64 empty nodes)
// The hero moves first, anywhere. Prints: winner, nodes, seconds.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <map>
#include <string>
#include <vector>
using u64 = uint64_t;

// Masks over the nodes that were empty at the start.
struct State {
    u64 empty, reach, banned[3], painted[3];
    u64 doomed() const { return banned[0] & banned[1] & banned[2]; }
};

struct Entry {
    u64 hi;
    u64 lo : 55, work : 8, win : 1;
};

constexpr size_t BUCKETS = 1 << 22;  // four entries each: 256 MiB
static std::vector<Entry> table(BUCKETS * 4);
static u64 nodes;
static u64 ring[64], near[64];
static u64 beside_fixed[64][3];  // the ring's nodes that form a triangle with this node and a precoloured one

static u64 mix(u64 x) {
    x = (x ^ x >> 32) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

static State play(State s, int p, int colour) {
    s.empty ^= 1ull << p;
    s.painted[colour] |= 1ull << p;
    for (int other = 0; other < 3; other++) {
        if (other == colour) continue;
        u64 hit = beside_fixed[p][other];
        for (u64 m = ring[p] & s.painted[other]; m; m &= m - 1) hit |= ring[__builtin_ctzll(m)] & ring[p];
        s.banned[3 - colour - other] |= hit;
    }
    s.reach = near[p] & s.empty ? near[p] & s.empty : s.empty;
    return s;
}

// A painted node still matters only in a triangle with two nodes that can yet be painted.
static void fingerprint(const State& s, u64& hi, u64& lo) {
    u64 live = s.empty & ~s.doomed(), matters = 0;
    for (u64 m = live; m; m &= m - 1) {
        int p = __builtin_ctzll(m);
        for (u64 n = ring[p] & m; n; n &= n - 1) matters |= ring[p] & ring[__builtin_ctzll(n)];
    }
    hi = 1, lo = 2;
    for (u64 word : {s.empty, s.reach & live, s.banned[0] & s.empty, s.banned[1] & s.empty, s.banned[2] & s.empty,
                     s.painted[0] & matters, s.painted[1] & matters})
        hi = mix(hi ^ word), lo = mix(lo + word);
    lo >>= 9;
}

static bool wins(const State& s) {
    u64 start = nodes++, hi, lo;
    fingerprint(s, hi, lo);
    Entry* bucket = &table[(hi & (BUCKETS - 1)) * 4];
    for (int i = 0; i < 4; i++)
        if (bucket[i].hi == hi && bucket[i].lo == lo) return bucket[i].win;

    // Moves that leave the fewest safe replies come first; one that leaves none wins.
    int moves[192], count = 0;
    for (int colour = 0; colour < 3; colour++)
        for (u64 m = s.reach & ~s.banned[colour]; m; m &= m - 1) {
            State child = play(s, __builtin_ctzll(m), colour);
            int replies = 0;
            for (u64 banned : child.banned) replies += __builtin_popcountll(child.reach & ~banned);
            if (replies == 0) return true;
            moves[count++] = replies << 8 | __builtin_ctzll(m) << 2 | colour;
        }
    std::sort(moves, moves + count);
    bool win = false;
    for (int i = 0; i < count && !win; i++) win = !wins(play(s, moves[i] >> 2 & 63, moves[i] & 3));
    Entry* victim = std::min_element(bucket, bucket + 4, [](auto& a, auto& b) { return a.work < b.work; });
    *victim = {hi, lo, u64(64 - __builtin_clzll(nodes - start)), win};
    return win;
}

int main(int argc, char** argv) {
    if (argc != 2) return fputs("usage: atropos K < board\n", stderr), 2;
    int k = atoi(argv[1]);
    using Node = std::pair<int, int>;
    std::map<Node, int> fixed, index;
    int r = 0, c = 0;
    for (char ch; std::cin >> ch; c == r ? (r++, c = 0) : c++)
        if (ch == '.') index.insert({{r, c}, int(index.size())});
        else fixed[{r, c}] = std::string("RGB").find(ch);
    if (index.size() > 64) return fputs("more than 64 empty nodes\n", stderr), 2;
    const int dr[] = {0, 1, 1, 0, -1, -1}, dc[] = {1, 1, 0, -1, -1, 0};
    State s{};
    for (auto [node, p] : index) {
        s.empty |= 1ull << p;
        for (auto [other, q] : index) {
            int y = other.first - node.first, x = other.second - node.second;
            int distance = std::max({abs(y), abs(x), abs(y - x)});
            if (distance == 1) ring[p] |= 1ull << q;
            if (k == 0 || distance <= k) near[p] |= 1ull << q;
        }
        for (int i = 0; i < 6; i++)
            for (int j : {(i + 1) % 6, (i + 5) % 6}) {
                Node a{node.first + dr[i], node.second + dc[i]}, b{node.first + dr[j], node.second + dc[j]};
                if (!fixed.count(a)) continue;
                if (index.count(b)) beside_fixed[p][fixed[a]] |= 1ull << index[b];
                else if (fixed[a] != fixed[b]) s.banned[3 - fixed[a] - fixed[b]] |= 1ull << p;
            }
    }
    s.reach = s.empty;
    auto begin = std::chrono::steady_clock::now();
    bool win = wins(s);
    std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - begin;
    printf("%s %llu %.6f\n", win ? "hero" : "adversary", (unsigned long long)nodes, seconds.count());
}
