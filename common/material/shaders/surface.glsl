// The standard program. A custom one is a file like this, and takes its place.
Surface surface(Point p, float time) {
    return standardSurface(p);
}
