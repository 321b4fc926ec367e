version: 1
take:
    - depthview.go
    - shaders/cascades.glsl
    - shaders/depth_view.frag
    - shaders/depth_view.vert
    - shaders/shadow.frag
    - shaders/shadow.vert
    - shadowpass.go
    - uniforms.go
