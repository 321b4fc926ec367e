package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/internal/test/enginetest"
)

func TestAModelThatIsAPictureIsAnError(t *testing.T) {
	lab, heard := enginetest.New(t, 8, 8), notice.Count()
	lab.Spawn(entity.None, geom.Identity(), lab.Model("wood.png"))
	lab.ApplyQueues()
	require.Equal(t, heard+1, notice.Count())
	assert.Equal(t, "wood.png: this is a picture, where a model is needed", notice.Recent()[len(notice.Recent())-1].Text)
}
