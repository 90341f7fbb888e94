"""The program `pspace-dask`, which runs `pspace solve` or `pspace census` on a Dask cluster."""
