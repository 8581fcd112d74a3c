glclbench_test(device glclbench_worker glclbench_devices)
# Drivers leak.
set_tests_properties(device PROPERTIES ENVIRONMENT "ASAN_OPTIONS=detect_leaks=0")
