package material

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheUsersGlobalNamesAreRenamed(t *testing.T) {
	// Each @ marks a name that gets the prefix.
	const marked = `#define @PI 3.14
#define @TWICE(x) (2.0 * x)
#define @WAVE(x) sin(x)
const float @r = sin(@PI), @widths[2] = float[](1.0, 2.0);
const vec3[2] @colors = vec3[2](vec3(@r), vec3(.5));
struct @Stripe { float width, edge; };
float width(@Stripe s) { return s.width; }
vec3 @ambientLight(in vec3 normal, float time) { float local = @r; return normal.rgb * normal.r * local; }
#ifdef ALPHA_MASK
Surface surface(Point p, float time) { Surface s = standardSurface(p); s.emission = @ambientLight(p.normal, @TWICE(time)); return s; }
#endif
`
	assert.Equal(t, strings.ReplaceAll(marked, "@", "user_"), string(withPrivateNames([]byte(strings.ReplaceAll(marked, "@", "")))))
	assert.Equal(t, "\n float user_a;  \n", string(withPrivateNames([]byte("/* float b(\n*/float a; // {\n"))))
}
