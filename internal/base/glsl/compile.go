package glsl

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const compileLimit = 30 * time.Second

// arguments are glslc's. SPIR-V for Vulkan 1.2 needs no device feature for
// discard, and without -O it keeps the names that the layout tests look for.
func (s *Source) arguments() []string {
	return []string{"-fshader-stage=" + s.stage, "--target-env=vulkan1.2", "-o", "-", "-"}
}

// Compile runs glslc and returns the SPIR-V.
func (s *Source) Compile() ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), compileLimit)
	defer cancel()
	var messages strings.Builder
	glslc := exec.CommandContext(ctx, "glslc", s.arguments()...)
	glslc.Stdin, glslc.Stderr = bytes.NewReader(s.text.Bytes()), &messages
	code, err := glslc.Output()
	switch {
	case err == nil:
		return code, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("%s: an edited shader needs the compiler glslc (Debian: apt install glslc; elsewhere it comes with the Vulkan SDK). In a project, \"cairn shaders\" stores the result", s.path)
	}
	if problems := s.problems(messages.String()); problems != "" {
		return nil, errors.New(problems)
	}
	return nil, fmt.Errorf("%s: glslc failed: %w", s.path, err)
}

var problemLine = regexp.MustCompile(`^(?:<stdin>|glslc)(?::(\d+))?: ?(.+)`)

// problems rewrites glslc's messages to name the files and lines the user wrote.
func (s *Source) problems(messages string) string {
	var lines []string
	for line := range strings.Lines(messages) {
		match := problemLine.FindStringSubmatch(strings.TrimSpace(line))
		if match == nil || strings.Contains(line, "compilation terminated") {
			continue
		}
		where := s.path
		if number, err := strconv.Atoi(match[1]); err == nil && number > 0 && len(s.places) > 0 {
			where = s.places[min(number, len(s.places))-1].String()
		}
		lines = append(lines, where+": "+match[2])
	}
	return strings.Join(lines, "\n")
}
