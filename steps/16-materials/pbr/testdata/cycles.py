"""Renders the balls of builtin:spheres.glb in Blender's Cycles, for cycles_test.go.

    blender -b --factory-startup --python-exit-code 1 -P cycles.py -- JOB.json

Cycles has no glTF material, and the Principled BSDF of Blender 3 has a diffuse term that gains energy. So a ball adds two shaders:

- One bounce off GGX microfacets. This is the Principled BSDF with Metallic at 1, whose base colour is then f0.
- A Lambert term for a dielectric's base, and for the light that bounces among the microfacets. Its
  colour depends on the angle of view, and is integrated here for the masking and the Fresnel curve that Cycles uses.

The balls neither shade nor reflect one another, since Cairn's do not. The result is linear, as 32-bit RGBA from the top row down.
"""
import json
import math
import sys

import bpy
import numpy

with open(sys.argv[-1]) as file:
    job = json.load(file)


# The Principled BSDF takes the shape of its Fresnel curve from a refractive index. This one has the same average as Schlick's curve.
INDEX = 1.35
INDEX_F0 = ((INDEX - 1) / (INDEX + 1)) ** 2


def single_scattering(cosine, roughness, side=256):
    """Returns the scale and the bias of f0 that give the fraction of light that one bounce reflects."""
    alpha = max(roughness * roughness, 1e-3)
    u, turn = numpy.meshgrid(*[(numpy.arange(side) + 0.5) / side] * 2)
    nh = numpy.sqrt((1 - u) / (1 + (alpha * alpha - 1) * u))
    vh = numpy.sqrt(1 - cosine**2) * numpy.sqrt(1 - nh**2) * numpy.cos(2 * math.pi * turn) + cosine * nh
    nl = 2 * vh * nh - cosine
    vh, nl, nh = vh[nl > 0], nl[nl > 0], nh[nl > 0]
    g = numpy.sqrt(INDEX**2 - 1 + vh**2)
    fresnel = 0.5 * ((g - vh) / (g + vh)) ** 2 * (1 + ((vh * (g + vh) - 1) / (vh * (g - vh) + 1)) ** 2)
    weight = (fresnel - INDEX_F0) / (1 - INDEX_F0)
    masking = math.prod(2 / (1 + numpy.sqrt(1 + alpha * alpha * (1 / c**2 - 1))) for c in (nl, cosine))
    reflected = masking * vh / (nh * cosine) / side**2
    return (reflected * (1 - weight)).sum(), (reflected * weight).sum()


def material(ball):
    color, is_metal = numpy.array(ball["Color"]), ball["Metallic"] == 1
    f0 = color if is_metal else numpy.full(3, 0.04)
    result = bpy.data.materials.new("ball")
    result.use_nodes = True
    nodes, link = result.node_tree.nodes, result.node_tree.links.new
    surface = nodes["Principled BSDF"]
    surface.distribution = "GGX"
    for name, value in {"Base Color": [*f0, 1], "Metallic": 1, "Specular": INDEX_F0 / 0.08, "Roughness": ball["Roughness"]}.items():
        surface.inputs[name].default_value = value

    facing, ramp, lambert, both = (nodes.new("ShaderNode" + n) for n in ("LayerWeight", "ValToRGB", "BsdfDiffuse", "AddShader"))
    stops = ramp.color_ramp.elements
    for i in range(32):
        at = i / 31  # The node's Facing output is 1 minus the cosine.
        scale, bias = single_scattering(max(1 - at, 0.01), ball["Roughness"])
        first, ratio = f0 * scale + bias, (20 * f0 + 1) / 21 * max(1 - scale - bias, 0)
        later = first * ratio / (1 - ratio)
        stop = stops[0] if i == 0 else stops[-1] if i == 31 else stops.new(at)
        stop.color = [*(later if is_metal else later + color * (1 - first - later)), 1]
    link(facing.outputs["Facing"], ramp.inputs[0])
    link(ramp.outputs[0], lambert.inputs["Color"])
    link(surface.outputs[0], both.inputs[0])
    link(lambert.outputs[0], both.inputs[1])
    link(both.outputs[0], nodes["Material Output"].inputs["Surface"])
    return result


def place(x, y, z):
    """Cairn's panorama has its middle towards -Z with Y up, and Blender's towards +X with Z up."""
    return (-z, -x, y)


scene = bpy.context.scene
for thing in list(scene.objects):
    bpy.data.objects.remove(thing)
for ball in job["Balls"]:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48, location=place(*ball["Center"]))
    bpy.ops.object.shade_smooth()
    thing = bpy.context.object
    thing.data.materials.append(material(ball))
    thing.visible_diffuse = thing.visible_glossy = thing.visible_shadow = False

bpy.ops.object.camera_add(location=place(0, 0, job["Distance"]), rotation=(math.pi / 2, 0, -math.pi / 2))
scene.camera = bpy.context.object
scene.camera.data.sensor_fit = "VERTICAL"
scene.camera.data.angle_y = math.radians(job["FieldOfView"])

world = scene.world.node_tree
panorama = world.nodes.new("ShaderNodeTexEnvironment")
panorama.image = bpy.data.images.load(job["Panorama"])
world.links.new(panorama.outputs[0], world.nodes["Background"].inputs["Color"])

scene.render.engine = "CYCLES"
scene.cycles.samples = job["Samples"]
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
scene.cycles.sample_clamp_indirect = scene.cycles.blur_glossy = 0
scene.cycles.pixel_filter_type = "BOX"
scene.render.resolution_x, scene.render.resolution_y, scene.render.resolution_percentage = job["Width"], job["Height"], 100
scene.render.image_settings.file_format = "OPEN_EXR"
scene.render.filepath = job["Output"] + ".exr"
bpy.ops.render.render(write_still=True)

pixels = numpy.array(bpy.data.images.load(scene.render.filepath).pixels[:], dtype="<f4")
pixels.reshape(job["Height"], job["Width"], 4)[::-1].tofile(job["Output"])
