package lesson

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/internal/test/coursetest"
)

func TestEditsAndStagesComeFromTheSource(t *testing.T) {
	const page = "steps/02-b/1-half.md"
	source := func(imports, value string) string {
		return "package main\n" + imports + "var x = " + value + "\nvar same = 0\n"
	}
	c := coursetest.New(t, coursetest.Files{
		"steps/01-a/a.go": source("", "0"), "steps/02-b/a.go": source("import \"os\"\n", "2\nvar y = os.Args"),
		"exercises/02-b/check.yaml":                "{version: 1, stages: [{name: half, runs: [{name: a}]}, {name: all, runs: [{name: a}]}]}",
		"exercises/02-b/stages/1-half/stage.yaml":  "version: 1",
		"exercises/02-b/stages/1-half/_files/a.go": source("", "1"),
		page: "<!-- snippet 1: a.go x -->\n<!-- edit 2: a.go x y -->\n<!-- edit: a.go -->\n<!-- edit: a.go same -->\n<!-- edit 3: a.go -->\n",
	})
	_, problems, err := RefreshSnippets(c)
	require.NoError(t, err)
	require.Len(t, problems, 2)
	assert.Contains(t, problems[0].Message, "a.go same does not change")
	assert.Contains(t, problems[1].Message, `has no stage "3"`)
	assert.Contains(t, coursetest.Read(t, c, page), ticks(`<!-- snippet 1: a.go x -->
'''go
var x = 1
'''
<!-- edit 2: a.go x y -->
'''diff
@@ a.go x @@
-var x = 1
+var x = 2
@@ a.go y @@
+var y = os.Args
'''
<!-- edit: a.go -->
'''diff
@@ a.go @@
 package main
-var x = 0
+var x = 2
+var y = os.Args
 var same = 0
'''
`))
}
