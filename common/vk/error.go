package vk

// Error is a command's failure. errors.Is(err, vk.ErrorOutOfDate) tests for one result.
type Error struct {
	Call   string
	Result Result
}

// Error returns the names of the call and of its result.
func (e *Error) Error() string { return e.Call + ": " + e.Result.String() }

// Unwrap returns the result code.
func (e *Error) Unwrap() error { return e.Result }

// Error returns the name of the result.
func (v Result) Error() string { return v.String() }
