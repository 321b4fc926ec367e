package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	usertext "github.com/cairn/cairn/internal/base/text"
)

// supported lists the extensions that are read.
var supported = []string{
	"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression", "KHR_lights_punctual",
	"KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_unlit", "KHR_mesh_quantization",
	"KHR_meshopt_compression", "KHR_texture_transform",
}

// parse reads a .gltf or a .glb, whichever the content is. It follows no reference.
func parse(data []byte, maxObjects int) (*document, error) {
	doc, text := &document{}, data
	if bytes.HasPrefix(data, []byte("glTF")) {
		var err error
		if text, doc.binary, err = splitChunks(data); err != nil {
			return nil, err
		}
	}
	text, err := usertext.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("this is not glTF: %w", err)
	}
	text = bytes.TrimRight(text, "\x00") // some pad with zeros
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		return nil, errors.New("this is not glTF: it starts with neither JSON nor a GLB header")
	}
	if bytes.Count(text, []byte("{")) > maxObjects {
		return nil, tooMany("JSON objects", maxObjects)
	}

	// A wrong version explains any wrong type, so it is reported first.
	err = json.Unmarshal(text, doc)
	switch version := doc.Asset.Version; {
	case version != "" && version != "2" && !strings.HasPrefix(version, "2."):
		return nil, fmt.Errorf("this is glTF %.16q, but only 2.0 is supported", version)
	case err != nil:
		return nil, explain(err, text)
	case version == "":
		return nil, errors.New("this is not glTF: asset.version is missing")
	case doc.Asset.MinVersion != "" && doc.Asset.MinVersion != "2.0":
		return nil, fmt.Errorf("this needs glTF %.16q, but only 2.0 is supported", doc.Asset.MinVersion)
	}
	return doc, checkRequired(doc.ExtensionsRequired)
}

// checkRequired refuses a file that makes no sense without an extension that is not read.
func checkRequired(extensions []string) error {
	if slices.Contains(extensions, "KHR_texture_basisu") {
		return fmt.Errorf(`the required extension "KHR_texture_basisu" is not supported; %s`, ktx2Advice)
	}
	// A material has its usual colours and maps under whatever an extension adds.
	vital := slices.DeleteFunc(slices.Clone(extensions), func(name string) bool { return strings.HasPrefix(name, "KHR_materials_") })
	if names := unsupported(vital); names != "" {
		return fmt.Errorf("the required extension %s is not supported; export the model without it", names)
	}
	return nil
}

const ktx2Advice = "turn the KTX2 textures into PNG with `npx @gltf-transform/cli ktxdecompress IN.glb OUT.glb`, which needs KTX-Software"

// unsupported lists, for a message, the first few of extensions that are not read.
func unsupported(extensions []string) string {
	const most = 8
	var names []string
	for _, name := range extensions {
		if quoted := fmt.Sprintf("%.64q", name); !slices.Contains(supported, name) && !slices.Contains(names, quoted) && len(names) < most {
			names = append(names, quoted)
		}
	}
	return strings.Join(names, ", ")
}

// splitChunks returns the JSON and the binary chunk of a GLB.
func splitChunks(data []byte) (text, bin []byte, err error) {
	const fileHeader, chunkHeader = 12, 8 // bytes
	if len(data) < fileHeader {
		return nil, nil, errors.New("the file is cut short in its GLB header")
	}
	version, length := binary.LittleEndian.Uint32(data[4:]), int(binary.LittleEndian.Uint32(data[8:]))
	if version != 2 {
		return nil, nil, fmt.Errorf("this is GLB version %d, but only 2 is supported", version)
	}
	if length > len(data) {
		return nil, nil, fmt.Errorf("the file is cut short: it has %d of its %d bytes", len(data), length)
	}
	for rest := data[fileHeader:max(length, fileHeader)]; len(rest) >= chunkHeader && bin == nil; {
		size, kind := int(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHeader])
		if rest = rest[chunkHeader:]; size > len(rest) {
			return nil, nil, fmt.Errorf("the file is cut short: a chunk has %d of its %d bytes", len(rest), size)
		}
		if kind == "JSON" && text == nil {
			text = rest[:size]
		} else if kind == "BIN\x00" {
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB has no JSON chunk")
	}
	return text, bin, nil
}

// explain puts a JSON error in terms of the file, not of our types.
func explain(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if int(syntax.Offset) >= len(text) {
			return errors.New("the file is cut short: its JSON does not end")
		}
		return fmt.Errorf("line %d of the JSON: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s has the wrong kind of value: %.40s", wrong.Field, wrong.Value)
	}
	return err
}
