package editor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/edit"
	"github.com/cairn/cairn/common/notice"
	"github.com/cairn/cairn/common/particle"
	"github.com/cairn/cairn/common/ui"
	"github.com/cairn/cairn/internal/base/disk"
)

const particlesPanel = "Particles"

// drafts keep loaded the effects that have been changed, and perhaps not saved.
type drafts map[asset.ID]Loan[*asset.Content]

// AttachParticles adds a panel that edits the effect of the selected emitter, as it plays. The
// kind is that of emitters: a struct, whose field of type asset.ID names the effect's file.
func (e *Editor) AttachParticles(kind edit.AnyKind) {
	e.drafts, e.emitters = drafts{}, kind
	e.Layer.Attach(ui.Panel{Name: particlesPanel, Dock: ui.Right, Build: func() {
		var file asset.ID
		id := e.Document.Selected()
		kind.Edit(id, func(emitter reflect.Value) bool {
			file = asset.ID(fileField(emitter).Uint())
			return false
		})
		if file == 0 {
			hint("Select an emitter to edit its effect. The Add menu has one.")
			return
		}
		content := e.content(file)
		if effectIn(content) == nil {
			hint(e.library.Name(file) + " is not loaded. The log may say why.")
			return
		}
		e.effectButtons(file, content, func(saved asset.ID) {
			kind.Edit(id, func(emitter reflect.Value) bool {
				fileField(emitter).SetUint(uint64(saved))
				return true
			})
		})
		imgui.BeginChildStr("effect")
		defer imgui.EndChild()
		if effect := *effectIn(content); e.inspectEffect(&effect) {
			if _, held := e.drafts[file]; !held {
				e.drafts[file] = e.Assets.LendFile(file)
			}
			report(e.preview(file, effect))
		}
	}})
}

func effectIn(content *asset.Content) *particle.Effect {
	return asset.ValueOf[*particle.Effect](content)
}

// preview plays an effect in place of its file's. It refuses one that could not be saved.
func (e *Editor) preview(file asset.ID, effect particle.Effect) error {
	if _, err := effect.Encode(e.library.Path(file)); err != nil {
		return err
	}
	asset.Preview(e.library, file, &effect)
	return nil
}

func fileField(component reflect.Value) reflect.Value {
	for _, field := range component.Fields() {
		if field.Type() == reflect.TypeFor[asset.ID]() {
			return field
		}
	}
	panic(fmt.Sprintf("editor: %v has no field of type asset.ID", component.Type())) // a fault in the program
}

// effectButtons calls use with the new file after Save as.
func (e *Editor) effectButtons(file asset.ID, content *asset.Content, use func(asset.ID)) {
	effect, name := *effectIn(content), e.library.Name(file)
	if content.Unsaved {
		name += " (not saved)"
	}
	ui.Text(name)
	imgui.BeginDisabledV(e.isBuiltin(file) || !content.Unsaved)
	if button("Save") {
		report(e.saveEffect(file, effect, e.library.Path(file)))
	}
	imgui.EndDisabled()
	imgui.SameLine()
	if button("Save as...") {
		e.saveEffectAs(file, effect, use)
	}
	imgui.SameLine()
	if toggle("Revert", false, "Go back to what the file holds") {
		e.library.Import(file)
	}
	imgui.SameLine()
	if toggle("Replay", false, "Let off a single burst again") {
		if content.Unsaved {
			report(e.preview(file, effect))
		} else {
			e.library.Import(file)
		}
	}
}

func (e *Editor) saveEffectAs(file asset.ID, effect particle.Effect, use func(asset.ID)) {
	folder := filepath.Dir(e.library.Path(file))
	if e.isBuiltin(file) {
		folder = filepath.Dir(e.Document.Path())
	}
	e.files.chooser.open(request{
		title: "Save the effect", verb: "Save", extension: particle.Extension,
		accepts: func(name string) bool { return strings.EqualFold(filepath.Ext(name), particle.Extension) },
		done: func(path string) error {
			saved := e.library.Resolve(path)
			e.content(file) // the dialog may have outlasted the loan
			err := e.saveEffect(file, effect, e.library.Path(saved))
			if err == nil {
				e.shelf.remember(saved)
				use(saved)
			}
			return err
		},
	}, folder, filepath.Base(e.library.Name(file)))
}

// saveEffect writes what was previewed in place of a file, which then shows its own content again.
func (e *Editor) saveEffect(file asset.ID, effect particle.Effect, path string) error {
	err := writeEffect(effect, path)
	if err == nil {
		notice.Info("saved " + path)
		e.library.Import(file)
	}
	return err
}

func writeEffect(effect particle.Effect, path string) error {
	data, err := effect.Encode(path)
	if err != nil {
		return err
	}
	return disk.Write(path, data)
}

// closeDrafts puts each effect that is still not saved in the cache folder, and says where.
func (e *Editor) closeDrafts() {
	for file, loan := range e.drafts {
		if content := *loan.Value; content != nil && content.Unsaved {
			report(keepDraft(*effectIn(content), filepath.Base(e.library.Name(file))))
		}
		loan.Release()
	}
	clear(e.drafts)
}

func keepDraft(effect particle.Effect, name string) error {
	folder, err := disk.CacheDir("effects")
	if err == nil {
		err = os.MkdirAll(folder, 0o700)
	}
	path := filepath.Join(folder, time.Now().Format("2006-01-02-150405.000-")+name)
	if err == nil {
		err = writeEffect(effect, path)
	}
	if err != nil {
		return fmt.Errorf("cannot keep the changes to %s: %w", name, err)
	}
	notice.Info("the changes to " + name + " were not saved, and are kept in " + path)
	return nil
}

func (e *Editor) inspectEffect(f *particle.Effect) bool {
	const most, shortestLife, longestLife = 1000, 0.01, 3600
	imgui.SeparatorText("Birth")
	changed := Any(
		Number("Rate", &f.Rate, 0, particle.MaxParticles/(2*f.Life[1])),
		inspectInteger("Burst", reflect.ValueOf(&f.Burst).Elem(), `range:"1,10000"`),
		Check("Warm", &f.Warm),
		chooseShape(&f.Shape),
		sizes("Extent", f.Extent[:]),
		Number("Shortest life", &f.Life[0], shortestLife, f.Life[1]),
		Number("Longest life", &f.Life[1], f.Life[0], longestLife))
	imgui.SeparatorText("Motion")
	changed = Any(changed,
		Vector("Velocity", f.Velocity[:], 0.01),
		Number("Spread", &f.Spread, 0, most),
		Vector("Gravity", f.Gravity[:], 0.01),
		Number("Drag", &f.Drag, 0, most))
	imgui.SeparatorText("From birth to death")
	changed = sizes("Size", f.Size[:]) || changed
	for i := range f.Color {
		changed = colorOf(fmt.Sprint("Colour ", i+1), f.Color[i][:]) || changed
	}
	return Any(changed, e.chooseTexture(&f.Texture), Check("Additive", &f.Additive), Number("Softness", &f.Softness, 0, most))
}

// sizes is a Vector that stops at zero.
func sizes(label string, values []float32) bool {
	changed := Vector(label, values, 0.002)
	for i := range values {
		values[i] = max(values[i], 0)
	}
	return changed
}

func chooseShape(shape *particle.Shape) bool {
	before := *shape
	if !imgui.BeginCombo(Row("Shape"), title(shape.String())) {
		markField("Shape")
		return false
	}
	defer imgui.EndCombo()
	for next := range particle.Ring + 1 {
		if Item(title(next.String())) {
			*shape = next
		}
	}
	return *shape != before
}

func (e *Editor) chooseTexture(path *string) bool {
	ref := asset.Ref{File: e.library.Resolve(*path)}
	if !e.chooseAsset("Texture", &ref, "picture", "None") {
		return false
	}
	if ref.Key != "" {
		notice.Error(errors.New(e.assetName(ref) + ": an effect's texture must be a file of its own"))
		return false
	}
	*path = e.library.Path(ref.File)
	return true
}
