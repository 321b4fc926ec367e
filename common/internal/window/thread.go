package window

/*
static _Thread_local int isMain;
static void markMain(void) { isMain = 1; }
static int onMain(void) { return isMain; }
*/
import "C"

// Linux forgives a call from the wrong thread and macOS does not, so we check everywhere.

func markMainThread() { C.markMain() }

func onMainThread() bool { return C.onMain() != 0 }
