#include "textflag.h"

// SPLAT fills Y, whose low half is X, with the 32 bits in the register R.
#define SPLAT(R, X, Y) VMOVD R, X; VPBROADCASTD X, Y

#define ONES(X, Y) MOVL $0x3f800000, AX; SPLAT(AX, X, Y)

// func sumRows256(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) (ok bool)
TEXT ·sumRows256(SB), NOSPLIT, $0-97
	MOVQ   table_base+24(FP), SI
	MOVQ   table_len+32(FP), DX
	MOVQ   weights_base+48(FP), BX
	MOVQ   terms_base+72(FP), DI
	MOVQ   terms_len+80(FP), CX
	MOVB   $0, ok+96(FP)
	ONES(X13, Y13)
	VXORPS Y0, Y0, Y0            // Y0–Y3: plain
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4            // Y4–Y7: weighted
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7
	LEAQ   (DI)(CX*2), DI
	NEGQ   CX
	JZ     store
	PCALIGN $64

term:
	MOVWLZX      (DI)(CX*2), AX
	CMPQ         AX, DX
	JAE          done
	VBROADCASTSS (BX)(AX*4), Y12
	SHLQ         $7, AX
	VMOVUPS      (SI)(AX*1), Y8
	VMOVUPS      32(SI)(AX*1), Y9
	VMOVUPS      64(SI)(AX*1), Y10
	VMOVUPS      96(SI)(AX*1), Y11

	// Adding x × 1 is adding x, on a unit that would otherwise stand idle.
	VFMADD231PS Y8, Y13, Y0
	VFMADD231PS Y9, Y13, Y1
	VADDPS      Y10, Y2, Y2
	VADDPS      Y11, Y3, Y3
	VMULPS      Y8, Y12, Y8
	VMULPS      Y9, Y12, Y9
	VMULPS      Y10, Y12, Y10
	VMULPS      Y11, Y12, Y11
	VADDPS      Y8, Y4, Y4
	VADDPS      Y9, Y5, Y5
	VADDPS      Y10, Y6, Y6
	VADDPS      Y11, Y7, Y7
	INCQ        CX
	JNZ         term

store:
	MOVQ    base+16(FP), AX
	VADDPS  (AX), Y0, Y0
	VADDPS  32(AX), Y1, Y1
	VADDPS  64(AX), Y2, Y2
	VADDPS  96(AX), Y3, Y3
	VADDPS  128(AX), Y4, Y4
	VADDPS  160(AX), Y5, Y5
	VADDPS  192(AX), Y6, Y6
	VADDPS  224(AX), Y7, Y7
	MOVQ    plain+0(FP), AX
	MOVQ    weighted+8(FP), BX
	VMOVUPS Y0, (AX)
	VMOVUPS Y1, 32(AX)
	VMOVUPS Y2, 64(AX)
	VMOVUPS Y3, 96(AX)
	VMOVUPS Y4, (BX)
	VMOVUPS Y5, 32(BX)
	VMOVUPS Y6, 64(BX)
	VMOVUPS Y7, 96(BX)
	MOVB    $1, ok+96(FP)

done:
	VZEROUPPER
	RET

// INBLOCK sets MASK where COLUMN lies in the block of eight that Y8 numbers.
#define INBLOCK(COLUMN, MASK) VPSRAD $3, COLUMN, MASK; VPCMPEQD Y8, MASK, MASK

// PICK looks COLUMN up in the block Y10, and leaves 0 in Y11 outside MASK.
#define PICK(COLUMN, MASK) VPERMPS Y10, COLUMN, Y11; VANDPS MASK, Y11, Y11

#define SET(AT) VMOVUPS Y11, AT(DI)
#define MERGE(AT) VORPS AT(DI), Y11, Y11; SET(AT)

// func expand256(rows []Row, matrix *float32, stride int, column *[Width]int16)
TEXT ·expand256(SB), NOSPLIT, $0-48
	MOVQ     column+40(FP), AX
	VPMOVSXWD (AX), Y0
	VPMOVSXWD 16(AX), Y1
	VPMOVSXWD 32(AX), Y2
	VPMOVSXWD 48(AX), Y3
	MOVQ     stride+32(FP), DX
	XORL     BX, BX            // the first column of the block
	VPXOR    Y8, Y8, Y8
	VPCMPEQD Y9, Y9, Y9        // −1

block:
	INBLOCK(Y0, Y4)
	INBLOCK(Y1, Y5)
	INBLOCK(Y2, Y6)
	INBLOCK(Y3, Y7)
	MOVQ  rows_base+0(FP), DI
	MOVQ  rows_len+8(FP), CX
	MOVQ  matrix+24(FP), SI
	TESTQ BX, BX
	JNZ   merge

set:
	VMOVUPS (SI), Y10
	PICK(Y0, Y4); SET(0)
	PICK(Y1, Y5); SET(32)
	PICK(Y2, Y6); SET(64)
	PICK(Y3, Y7); SET(96)
	LEAQ    (SI)(DX*4), SI
	ADDQ    $128, DI
	DECQ    CX
	JNZ     set
	JMP     next

merge:
	VMOVUPS (SI)(BX*4), Y10
	PICK(Y0, Y4); MERGE(0)
	PICK(Y1, Y5); MERGE(32)
	PICK(Y2, Y6); MERGE(64)
	PICK(Y3, Y7); MERGE(96)
	LEAQ    (SI)(DX*4), SI
	ADDQ    $128, DI
	DECQ    CX
	JNZ     merge

next:
	VPSUBD Y9, Y8, Y8
	ADDQ   $8, BX
	CMPQ   BX, DX
	JLT    block
	VZEROUPPER
	RET

// DIVIDE stores eight sums (SI) over max(Y2, 1) in out (DI), and compares the count AX with CX.
#define DIVIDE \
	VMAXPS  Y1, Y2, Y2;     \
	VMOVUPS (SI)(AX*4), Y3; \
	VDIVPS  Y2, Y3, Y3;     \
	VMOVUPS Y3, (DI)(AX*4); \
	ADDQ    $8, AX;         \
	CMPQ    AX, CX

// func overUnion256(out []float32, sum, shared, count *float32, own float32)
TEXT ·overUnion256(SB), NOSPLIT, $0-52
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         sum+24(FP), SI
	MOVQ         shared+32(FP), BX
	MOVQ         count+40(FP), DX
	VBROADCASTSS own+48(FP), Y0
	ONES(X1, Y1)
	XORL         AX, AX

loop:
	VADDPS (DX)(AX*4), Y0, Y2
	VSUBPS (BX)(AX*4), Y2, Y2
	DIVIDE
	JLT    loop
	VZEROUPPER
	RET

// func overProduct256(out []float32, sum, count *float32, own float32)
TEXT ·overProduct256(SB), NOSPLIT, $0-44
	MOVQ         out_base+0(FP), DI
	MOVQ         out_len+8(FP), CX
	MOVQ         sum+24(FP), SI
	MOVQ         count+32(FP), DX
	VBROADCASTSS own+40(FP), Y0
	ONES(X1, Y1)
	XORL         AX, AX

loop:
	VMULPS (DX)(AX*4), Y0, Y2
	DIVIDE
	JLT    loop
	VZEROUPPER
	RET

// SELECT lists in Y3 the lanes that are set in Y3, and counts them in AX. R8 is packings.
#define SELECT VMOVMSKPS Y3, AX; VPMOVZXBD (R8)(AX*8), Y3; POPCNTL AX, AX

// APPEND adds AX lanes of Y3 to the DX values at DI, and steps past eight of the CX values at SI.
#define APPEND VMOVDQU Y3, (DI)(DX*4); ADDQ AX, DX; ADDQ $32, SI; SUBQ $8, CX

// func above256(places *[batch]int32, values []float32, floor float32, first int) (n int)
TEXT ·above256(SB), NOSPLIT, $0-56
	MOVQ         places+0(FP), DI
	MOVQ         values_base+8(FP), SI
	MOVQ         values_len+16(FP), CX
	VBROADCASTSS floor+32(FP), Y0
	MOVQ         first+40(FP), AX
	SPLAT(AX, X1, Y1)
	MOVL         $8, AX
	SPLAT(AX, X2, Y2)
	LEAQ         ·packings(SB), R8
	XORL         DX, DX

loop:
	VCMPPS $1, (SI), Y0, Y3 // floor < value
	SELECT
	VPADDD Y1, Y3, Y3
	VPADDD Y2, Y1, Y1
	APPEND
	JNZ    loop
	MOVQ   DX, n+48(FP)
	VZEROUPPER
	RET

// PICKBYTE appends the values that the low byte of BX chooses, and drops that byte.
#define PICKBYTE \
	MOVBLZX   BX, AX;         \
	SHRQ      $8, BX;         \
	VPMOVZXBD (R8)(AX*8), Y3; \
	POPCNTL   AX, AX;         \
	VPERMD    (SI), Y3, Y3;   \
	APPEND

// func pick256(values []int32, chosen *uint64) (n int)
TEXT ·pick256(SB), NOSPLIT, $0-40
	MOVQ values_base+0(FP), SI
	MOVQ SI, DI
	MOVQ values_len+8(FP), CX
	MOVQ chosen+24(FP), R9
	LEAQ ·packings(SB), R8
	XORL DX, DX

word:
	MOVQ (R9), BX
	ADDQ $8, R9
	PICKBYTE; PICKBYTE; PICKBYTE; PICKBYTE
	PICKBYTE; PICKBYTE; PICKBYTE; PICKBYTE
	JNZ  word
	MOVQ DX, n+32(FP)
	VZEROUPPER
	RET

// func split256(low, high *float32, values []float32, pivot float32) (lows int)
TEXT ·split256(SB), NOSPLIT, $0-56
	MOVQ         low+0(FP), DI
	MOVQ         high+8(FP), BX
	MOVQ         values_base+16(FP), SI
	MOVQ         values_len+24(FP), CX
	VBROADCASTSS pivot+40(FP), Y0
	LEAQ         ·packings(SB), R8
	XORL         DX, DX

loop:
	VMOVUPS   (SI), Y2
	VCMPPS    $1, Y0, Y2, Y3       // value < pivot
	VMOVMSKPS Y3, R9
	XORL      $0xff, R9
	VPMOVZXBD (R8)(R9*8), Y4
	VPERMD    Y2, Y4, Y4
	VMOVUPS   Y4, (BX)
	POPCNTL   R9, R9
	LEAQ      (BX)(R9*4), BX
	SELECT
	VPERMD    Y2, Y3, Y3
	APPEND
	JNZ       loop
	MOVQ      DX, lows+48(FP)
	VZEROUPPER
	RET

// TALLY adds 1 to the lanes of COUNTS where the value Y6 stands in RELATION to MARKS.
#define TALLY(RELATION, MARKS, COUNTS) VCMPPS RELATION, MARKS, Y6, Y7; VPSUBD Y7, COUNTS, COUNTS

// func compare256(group *markGroup, values []float32)
TEXT ·compare256(SB), NOSPLIT, $0-32
	MOVQ    group+0(FP), DI
	MOVQ    values_base+8(FP), SI
	MOVQ    values_len+16(FP), CX
	VMOVUPS (DI), Y0              // Y0–Y1: marks
	VMOVUPS 32(DI), Y1
	VMOVDQU 64(DI), Y2            // Y2–Y3: below
	VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4           // Y4–Y5: not above
	VMOVDQU 160(DI), Y5

loop:
	VBROADCASTSS -4(SI)(CX*4), Y6
	TALLY($1, Y0, Y2)
	TALLY($1, Y1, Y3)
	TALLY($2, Y0, Y4)
	TALLY($2, Y1, Y5)
	DECQ         CX
	JNZ          loop
	VMOVDQU      Y2, 64(DI)
	VMOVDQU      Y3, 96(DI)
	VMOVDQU      Y4, 128(DI)
	VMOVDQU      Y5, 160(DI)
	VZEROUPPER
	RET
