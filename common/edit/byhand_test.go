package edit

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cairn/cairn/common/entity"
)

func TestANameThatIsNotUTF8KeepsItsLetters(t *testing.T) {
	f := newFixture(t)
	f.Create(entity.None, "W\xfcrfel", at(0))
	assert.Contains(t, f.text(), `"name": "Würfel"`)
}
