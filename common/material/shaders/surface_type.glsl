// All that lighting needs to know.
struct Surface {
    vec3 position;
    vec3 normal; // of unit length
    vec3 diffuse;
    vec3 specular;
    float shininess;
    vec3 emission;
    float alpha;
};
