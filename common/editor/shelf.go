package editor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cairn/cairn/common/asset"
	"github.com/cairn/cairn/common/gpu"
)

// Assets is the program's asset manager, as the editor uses it.
type Assets interface {
	// LendFile and LendTexture take a counted reference, which begins to load the asset.
	LendFile(asset.ID) Loan[*asset.Content]
	LendTexture(asset.Ref) Loan[*gpu.Image]
	// Uses lists the loaded meshes, textures, programs and material files. Image is nil but for a texture.
	Uses(each func(what asset.Ref, users int, image *gpu.Image))
	Totals() (requests, loads, bytesSaved uint64)
}

// Loan is a counted reference to an asset.
type Loan[T any] struct {
	Value   *T // which is zero until the asset is in
	Release func()
}

const (
	keptFrames    = 600 // how long a loan outlives its last use
	recountFrames = 30
	manyAssets    = 200 // with more, changes wait for the next regular count
)

// shelf is the list of assets, and the loans that the editor needs to show them.
type shelf struct {
	contents loans[asset.ID, *asset.Content]
	textures loans[asset.Ref, *gpu.Image]
	others   []asset.ID // imported or in use, newest first
	items    []shelfItem
	frame    int
	countAt  int       // the frame at which items is out of date
	counted  [2]uint64 // the loads, and the revision of the world, when it was made

	falseSaving uint64 // bytes that count as saved only because thumbnails share them

	search string
	only   asset.Kind
	rewind bool // scroll to the top

	choiceSearch string
	choice       pendingChoice
}

// shelfItem is a file, or a picture inside a model.
type shelfItem struct {
	asset.Ref
	name  string
	kind  asset.Kind
	users int
}

type loans[K comparable, T any] map[K]*usedLoan[T]

type usedLoan[T any] struct {
	Loan[T]
	frame int
}

func newShelf() shelf {
	return shelf{contents: loans[asset.ID, *asset.Content]{}, textures: loans[asset.Ref, *gpu.Image]{}}
}

func borrow[K comparable, T any](e *Editor, held loans[K, T], key K, lend func(K) Loan[T]) T {
	if held[key] == nil {
		held[key], e.shelf.countAt = &usedLoan[T]{Loan: lend(key)}, 0
		if e.Host.Headless() { // so that it arrives in the same frame every run
			e.library.Wait()
		}
	}
	held[key].frame = e.shelf.frame
	return *held[key].Value
}

func (e *Editor) content(id asset.ID) *asset.Content {
	return borrow(e, e.shelf.contents, id, e.Assets.LendFile)
}

func (e *Editor) thumbnail(ref asset.Ref) *gpu.Image {
	return borrow(e, e.shelf.textures, ref, e.Assets.LendTexture)
}

func (held loans[K, T]) returnBefore(frame int) {
	for key, loan := range held {
		if loan.frame < frame {
			loan.Release()
			delete(held, key)
		}
	}
}

// returnLoans ends a frame, and gives back what has not been shown for some.
func (s *shelf) returnLoans(frames int) {
	s.frame++
	lent := len(s.textures)
	if s.textures.returnBefore(s.frame - frames); len(s.textures) < lent {
		s.countAt = 0
	}
	s.contents.returnBefore(s.frame - frames)
}

func (s *shelf) remember(id asset.ID) {
	s.others = slices.Insert(slices.DeleteFunc(s.others, func(other asset.ID) bool { return other == id }), 0, id)
	s.countAt = 0
}

func (e *Editor) assetName(ref asset.Ref) string {
	if ref.Key == "" {
		return e.library.Name(ref.File)
	}
	return e.library.Name(ref.File) + ": " + ref.Key
}

// listAssets returns the user's assets and then the built-in ones, recounting them now and then.
func (e *Editor) listAssets() []shelfItem {
	s := &e.shelf
	_, loads, _ := e.Assets.Totals()
	now := [...]uint64{loads, e.world.Revision()}
	if s.frame < s.countAt && (now == s.counted || len(s.items) > manyAssets) {
		return s.items
	}
	s.counted, s.countAt, s.items = now, s.frame+recountFrames, s.items[:0]

	// Equal pictures share one image whatever their files, so that is what they are counted by.
	fileUsers, imageUsers, images := map[asset.ID]int{}, map[*gpu.Image]int{}, map[asset.Ref]*gpu.Image{}
	e.Assets.Uses(func(what asset.Ref, users int, image *gpu.Image) {
		if image == nil {
			fileUsers[what.File] += users
		} else {
			fileUsers[what.File] += 0 // listed all the same
			imageUsers[image] += users
			images[what] = image
		}
	})
	if fileUsers[e.materials.previewed] > 0 {
		fileUsers[e.materials.previewed]--
	}
	s.falseSaving = 0
	for _, loan := range s.textures { // the editor is no user, and its sharing is no saving
		if image := *loan.Value; image != nil {
			if imageUsers[image]--; imageUsers[image] > 0 {
				s.falseSaving += image.Bytes()
			}
		}
	}
	listed := map[asset.ID]bool{0: true}
	list := func(id asset.ID) {
		if kind := e.library.Kind(id); !listed[id] && kind != asset.Unknown {
			listed[id] = true
			s.items = append(s.items, shelfItem{asset.Ref{File: id}, e.library.Name(id), kind, fileUsers[id]})
		}
	}
	for _, id := range slices.Concat(s.others, e.library.Files()) {
		list(id)
	}
	if open := e.library.Resolve(e.Document.Path()); !listed[open] { // A scene need not lie in the assets folder.
		s.others = append(s.others, open)
		list(open)
	}
	for id := range fileUsers {
		if !listed[id] {
			s.others = append(s.others, id)
			list(id)
		}
	}
	e.listPictures(images, imageUsers)
	e.sortAssets()
	return s.items
}

// listPictures counts the users of picture files, and adds the pictures that only models hold.
func (e *Editor) listPictures(images map[asset.Ref]*gpu.Image, users map[*gpu.Image]int) {
	s, shown := &e.shelf, map[*gpu.Image]bool{}
	for i, item := range s.items {
		if image := images[item.Ref]; image != nil {
			s.items[i].users, shown[image] = users[image], true
		}
	}
	var inner []asset.Ref
	for ref := range images {
		if ref.Key != "" && !e.isBuiltin(ref.File) { // those are files of their own too
			inner = append(inner, ref)
		}
	}
	slices.SortFunc(inner, func(a, b asset.Ref) int { return cmp.Compare(e.assetName(a), e.assetName(b)) })
	for _, ref := range inner {
		if image := images[ref]; !shown[image] && users[image] > 0 {
			shown[image] = true
			s.items = append(s.items, shelfItem{ref, path.Base(strings.ReplaceAll(ref.Key, `\`, "/")), asset.PictureFile, users[image]})
		}
	}
}

func (e *Editor) isBuiltin(id asset.ID) bool {
	return strings.HasPrefix(e.library.Path(id), asset.BuiltinPrefix)
}

func (e *Editor) sortAssets() {
	rank := func(item shelfItem) int {
		switch i := slices.Index(e.shelf.others, item.File); {
		case item.Key != "":
			return 1
		case i >= 0:
			return i - len(e.shelf.others) - 1
		case item.kind == asset.SceneFile && !e.isBuiltin(item.File):
			return -1
		case e.isBuiltin(item.File) && item.kind == asset.PictureFile:
			return 2
		case e.isBuiltin(item.File):
			return 3
		}
		return 0
	}
	slices.SortStableFunc(e.shelf.items, func(a, b shelfItem) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.name, b.name))
	})
}
