package engine

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cairn/cairn/common/entity"
	"github.com/cairn/cairn/common/geom"
	"github.com/cairn/cairn/common/gpu"
	"github.com/cairn/cairn/common/profile"
	"github.com/cairn/cairn/common/render"
	"github.com/cairn/cairn/common/vk"
)

// View draws a scene from one camera. A scene may have several.
type View struct {
	*render.View
	Camera *render.Camera

	scene *Scene
}

// ViewConfig describes a [View].
type ViewConfig struct {
	Name      string         // the name under which [View.DrawInto] is timed
	Format    vk.Format      // the format of the images that it will draw into
	Camera    *render.Camera // nil for the scene's own
	Secondary bool           // it is not the player's view; see render.Config

	extend []func(*render.View) // what a window adds to its own view
}

// NewView returns a view with the passes of every feature.
func (s *Scene) NewView(c ViewConfig) (*View, error) {
	config := render.Config{Name: c.Name, Device: s.Engine.Device, Screen: c.Format, Secondary: c.Secondary, Materials: s.Assets.Factory, Meshes: s.Assets.Store}
	config.PreparePipelines = s.Engine.Streaming
	for _, feature := range s.Engine.Features {
		config.Hooks = append(config.Hooks, feature.Hooks...)
	}
	renderer, err := render.NewView(config, func(v *render.View) {
		for _, extend := range slices.Concat(s.onView, c.extend) {
			extend(v)
		}
	})
	if err != nil {
		return nil, err
	}
	v := &View{View: renderer, Camera: cmp.Or(c.Camera, &s.Camera), scene: s}
	s.views = append(s.views, v)
	return v, nil
}

// Draw records the scene, as the latest [Scene.Update] left it, into a frame.
func (v *View) Draw(frame *gpu.Frame) error {
	if err := v.begin(frame, frame.Target); err != nil {
		return err
	}
	return v.View.Draw(frame)
}

// DrawInto records the scene into any image, as a guest in a frame that is being recorded. See [render.View.DrawInto].
func (v *View) DrawInto(frame *gpu.Frame, target *gpu.Image) error {
	if err := v.begin(frame, target); err != nil {
		return err
	}
	return v.View.DrawInto(frame, target)
}

// BeforeView registers a function that is called each time that one of the scene's views is about to be drawn, with what its camera sees.
// The function may draw other views into the frame, and is then called for those too.
func (s *Scene) BeforeView(record func(frame *gpu.Frame, seen geom.Frustum) error) {
	s.beforeView = append(s.beforeView, record)
}

// begin records what must come before the view's passes, and fills its draw list.
func (v *View) begin(frame *gpu.Frame, target *gpu.Image) error {
	aspect, camera := v.Viewport.Aspect(target.Extent), v.Camera.ForDrawing()
	for _, record := range v.scene.beforeView {
		if err := record(frame, geom.FrustumOf(camera.WorldToClip(aspect))); err != nil {
			return err
		}
	}
	v.collect(aspect)
	return nil
}

// collect describes the scene to the renderer.
func (v *View) collect(aspect float32) {
	defer profile.Begin("collect").End()
	s, list := v.scene, &v.List
	s.instances.refresh() // Since the update, an entity may have gone, or another scene may have replaced an asset.
	list.Camera, list.Time, list.Batches = v.Camera.ForDrawing(), float32(s.Time), s.instances.batches
	list.Backdrop, list.Shadows, list.Debug = s.Backdrop, s.Shadows, s.Debug
	if v.Secondary {
		list.Debug = render.DebugOptions{}
	}
	list.Off = render.Off{
		Shadows: !s.Enabled("shadows"), ShadowCache: !s.Enabled("shadowcache"), Clusters: !s.Enabled("clusters"),
		FrustumCulling: !s.Enabled("frustum"), OcclusionCulling: !s.Enabled("occlusion"),
	}
	if !list.Debug.FreezeCulling || list.CullCamera == (render.Camera{}) {
		list.CullCamera = list.Camera
	}

	// Culling only leaves things off this list. To every system they are still there.
	frustum := geom.FrustumOf(list.CullCamera.WorldToClip(aspect))
	list.Lights.Clear(&frustum)
	gatherLights(s.Entities, &list.Lights)
	list.Lines.Clear()
	if !v.Secondary {
		v.addOverlays(aspect)
		list.Lines.Append(&s.Lines)
	}
}

// gatherLights collects the light components. Each light is at its entity's origin, and shines along the entity's -Z axis.
func gatherLights(world *entity.World, lights *render.LightList) {
	position := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(3).Vec3() }
	direction := func(id entity.ID) mgl32.Vec3 { return world.Matrix(id).Col(2).Vec3().Mul(-1) }
	for id, light := range entity.TableOf[render.DirectionalLight](world).All() {
		lights.AddDirectional(uint64(id), *light, direction(id))
	}
	for id, light := range entity.TableOf[render.PointLight](world).All() {
		lights.AddPoint(uint64(id), *light, position(id))
	}
	for id, light := range entity.TableOf[render.SpotLight](world).All() {
		lights.AddSpot(uint64(id), *light, position(id), direction(id))
	}
}

// Destroy frees the view, after the frames in flight. Closing its scene does so too.
func (v *View) Destroy() {
	v.View.Destroy()
	v.scene.views = slices.DeleteFunc(v.scene.views, func(other *View) bool { return other == v })
}
