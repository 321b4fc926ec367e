// The function that Vulkan calls with a debug message. It hands the message to Go.

#include "_cgo_export.h"

// The leading members of VkDebugUtilsMessengerCallbackDataEXT.
typedef struct {
	int32_t sType;
	const void* pNext;
	uint32_t flags;
	char* pMessageIdName;
	int32_t messageIdNumber;
	char* pMessage;
} CallbackData;

static uint32_t receive(uint32_t severity, uint32_t type, const CallbackData* data, void* callback) {
	cairnDebugMessage(severity, type, data->pMessageIdName, data->pMessage, (uintptr_t)callback);
	return 0; // let the call that caused the message go ahead
}

void* cairnDebugTrampoline(void) { return (void*)receive; }
