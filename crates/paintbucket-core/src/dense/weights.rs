use super::network::Unit;
pub(super) const SMALL: &[Unit] = &[
    [12, 0, 0, 0, 30, 112, 208, 80, 0, -16, 0, -104, -16, 0, 0, 0, 32, -8, 0, 0, 0, 0, 0, 24, 5000],
    [0; 25],
];
pub(super) const LARGE: &[Unit] = SMALL;
