use paintbucket_core::*;
use solver_engine::*;
fn cpu() -> f64 {
    let s = std::fs::read_to_string("/proc/self/stat").unwrap();
    let f: Vec<_> = s.split(' ').collect();
    (f[13].parse::<f64>().unwrap() + f[14].parse::<f64>().unwrap()) / 100.
}
fn main() {
    let env = |k: &str, d: usize| std::env::var(k).map_or(d, |v| v.parse().unwrap());
    for a in std::env::args().skip(1) {
        let p: Vec<usize> = a.split('x').filter_map(|x| x.parse().ok()).collect();
        let g = if p.len() < 2 {
            std::fs::read_to_string(&a).unwrap().parse().unwrap()
        } else {
            Paintbucket::new(
                Grid::noisy(
                    p[0],
                    p[1],
                    if p.len() > 2 { 0.05 } else { 0. },
                    *p.get(2).unwrap_or(&0) as u64,
                )
                .unwrap(),
            )
        };
        let t = cpu();
        let s = Solver::new(&g)
            .threads(env("T", 1))
            .table(&Table::with_mib(env("M", 256)).unwrap())
            .solve()
            .unwrap();
        let t = cpu() - t;
        println!(
            "{a} {:?} {:?} cpu {t:.2} {:.0} ns/node",
            s.outcome,
            s.stats,
            t * 1e9 / s.stats.nodes as f64
        );
    }
}
