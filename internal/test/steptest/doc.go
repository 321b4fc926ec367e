// Package steptest runs every step as a user would: the built program, headless
// and in a window. A new step joins by being a folder in steps.
package steptest
