#include "textflag.h"

// A row of the product is a mix of b's rows, in X0 to X2, by the numbers in that row of a.
// Its w is added last, to the translation alone, through the mask in X3.
#define ROW(offset) \
	MOVUPS offset(SI), X4; \
	PSHUFD $0x00, X4, X5; \
	PSHUFD $0x55, X4, X6; \
	PSHUFD $0xaa, X4, X7; \
	MULPS  X0, X5; \
	MULPS  X1, X6; \
	MULPS  X2, X7; \
	ANDPS  X3, X4; \
	ADDPS  X6, X5; \
	ADDPS  X7, X5; \
	ADDPS  X4, X5; \
	MOVUPS X5, offset(DI)

// func multiply(m, a, b *Affine)
TEXT ·multiply(SB), NOSPLIT, $0-24
	MOVQ    m+0(FP), DI
	MOVQ    a+8(FP), SI
	MOVQ    b+16(FP), DX
	MOVUPS  0(DX), X0
	MOVUPS  16(DX), X1
	MOVUPS  32(DX), X2
	PCMPEQL X3, X3
	PSLLO   $12, X3
	ROW(0)
	ROW(16)
	ROW(32)
	RET
