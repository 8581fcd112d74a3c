glclbench_test(base glclbench_base)
