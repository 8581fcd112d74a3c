glclbench_test(scene glclbench_scene)
