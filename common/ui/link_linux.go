package ui

/*
#include <stdarg.h>
#include <stdio.h>

// cimgui-go's prebuilt archive calls this name for sscanf, which glibc has only
// from 2.38. The definition is weak, so that it can never clash with glibc's.
__attribute__((weak)) int __isoc23_sscanf(const char* text, const char* format, ...) {
	va_list args;
	va_start(args, format);
	int matched = vsscanf(text, format, args);
	va_end(args);
	return matched;
}
*/
import "C"
