// On a laptop with two GPUs, NVIDIA's and AMD's drivers give GL the discrete one to a program that
// exports their symbol. It has to be the program's own export, not a DLL's.
extern "C" {
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;
}
