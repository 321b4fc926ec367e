version: 1
take:
    - drawlist.go
    - gbuffer.go
    - occlusion.go
    - shaders/cull.comp
    - shaders/pyramid.comp
    - shaders/pyramid.glsl
    - shaders/pyramid_layout.glsl
