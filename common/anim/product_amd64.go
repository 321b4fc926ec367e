package anim

// multiply is that of product_other.go, a row at a time in SSE2, which every such processor has.
// Half the work of a pose is here, and Go's compiler works on one number at a time.
//
//go:noescape
func multiply(m, a, b *Affine)
