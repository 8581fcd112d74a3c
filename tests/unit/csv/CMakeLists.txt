glclbench_test(csv glclbench_csv)
