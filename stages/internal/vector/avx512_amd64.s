#include "textflag.h"

// func sumRows512(plain, weighted *Row, base *[2]Row, table []Row, weights []float32, terms []uint16) (ok bool)
TEXT ·sumRows512(SB), NOSPLIT, $0-97
	MOVQ   table_base+24(FP), SI
	MOVQ   table_len+32(FP), DX
	MOVQ   weights_base+48(FP), BX
	MOVQ   terms_base+72(FP), DI
	MOVQ   terms_len+80(FP), CX
	MOVB   $0, ok+96(FP)
	VPXORD Z0, Z0, Z0              // Z0–Z1: plain
	VPXORD Z1, Z1, Z1
	VPXORD Z2, Z2, Z2              // Z2–Z3: weighted
	VPXORD Z3, Z3, Z3
	LEAQ   (DI)(CX*2), DI
	NEGQ   CX
	JZ     store
	PCALIGN $64

term:
	MOVWLZX      (DI)(CX*2), AX
	CMPQ         AX, DX
	JAE          done
	VBROADCASTSS (BX)(AX*4), Z6
	SHLQ         $7, AX
	VMOVUPS      (SI)(AX*1), Z4
	VMOVUPS      64(SI)(AX*1), Z5
	VADDPS       Z4, Z0, Z0
	VADDPS       Z5, Z1, Z1
	VMULPS       Z4, Z6, Z4
	VMULPS       Z5, Z6, Z5
	VADDPS       Z4, Z2, Z2
	VADDPS       Z5, Z3, Z3
	INCQ         CX
	JNZ          term

store:
	MOVQ    base+16(FP), AX
	VADDPS  (AX), Z0, Z0
	VADDPS  64(AX), Z1, Z1
	VADDPS  128(AX), Z2, Z2
	VADDPS  192(AX), Z3, Z3
	MOVQ    plain+0(FP), AX
	MOVQ    weighted+8(FP), BX
	VMOVUPS Z0, (AX)
	VMOVUPS Z1, 64(AX)
	VMOVUPS Z2, (BX)
	VMOVUPS Z3, 64(BX)
	MOVB    $1, ok+96(FP)

done:
	VZEROUPPER
	RET

// func expand512(rows []Row, matrix *float32, stride int, column *[Width]int16)
TEXT ·expand512(SB), NOSPLIT, $0-48
	MOVQ      rows_base+0(FP), DI
	MOVQ      rows_len+8(FP), CX
	MOVQ      matrix+24(FP), SI
	MOVQ      stride+32(FP), DX
	MOVQ      column+40(FP), AX
	VPMOVSXWD (AX), Z0
	VPMOVSXWD 32(AX), Z1
	VPXORD    Z2, Z2, Z2
	VPCMPD    $5, Z2, Z0, K1      // K1–K2: the columns that are not negative
	VPCMPD    $5, Z2, Z1, K2
	MOVQ      $-1, AX
	BZHIQ     DX, AX, AX
	KMOVD     AX, K3              // K3–K4: the entries of a row of the matrix
	KSHIFTRD  $16, K3, K4

row:
	VMOVUPS.Z   (SI), K3, Z2
	VMOVUPS.Z   64(SI), K4, Z3
	VMOVAPS     Z2, Z4
	VPERMT2PS.Z Z3, Z0, K1, Z2
	VPERMT2PS.Z Z3, Z1, K2, Z4
	VMOVUPS     Z2, (DI)
	VMOVUPS     Z4, 64(DI)
	LEAQ        (SI)(DX*4), SI
	ADDQ        $128, DI
	DECQ        CX
	JNZ         row
	VZEROUPPER
	RET

// func concat512(out, values, start, chosen []int32) (done, n int)
TEXT ·concat512(SB), NOSPLIT, $0-112
	MOVQ out_base+0(FP), DI
	MOVQ out_len+8(FP), R10
	SUBQ $32, R10                  // leaves room for the overrun
	MOVQ values_base+24(FP), SI
	MOVQ values_len+32(FP), R11
	SUBQ $32, R11
	MOVQ start_base+48(FP), R8
	MOVQ start_len+56(FP), R12
	MOVQ chosen_base+72(FP), R9
	MOVQ chosen_len+80(FP), R13
	XORL CX, CX                    // done
	XORL DX, DX                    // n

list:
	CMPQ CX, R13
	JGE  done
	MOVL (R9)(CX*4), AX
	INCQ AX
	CMPQ AX, R12
	JGE  done
	MOVL (R8)(AX*4), BX            // the end of the list
	MOVL -4(R8)(AX*4), AX          // its start
	CMPQ BX, R11
	JGT  done
	SUBQ AX, BX                    // its length
	JLT  done
	LEAQ (DX)(BX*1), R14
	CMPQ R14, R10
	JGT  done
	LEAQ (SI)(AX*4), AX
	LEAQ (DI)(DX*4), DX

block:
	VMOVDQU32   (AX), Z0
	VMOVDQU32   64(AX), Z1
	VMOVDQU32   Z0, (DX)
	VMOVDQU32   Z1, 64(DX)
	ADDQ        $128, AX
	ADDQ        $128, DX
	SUBQ        $32, BX
	JGT         block
	MOVQ        R14, DX
	INCQ        CX
	JMP         list

done:
	MOVQ CX, done+96(FP)
	MOVQ DX, n+104(FP)
	VZEROUPPER
	RET

// APPEND adds the LANES that K selects to the values that end at END.
// Without the first line, some processors would wait for the last use of Z3.
#define APPEND(LANES, K, END) \
	VPXOR         X3, X3, X3;   \
	VPCOMPRESSD.Z LANES, K, Z3; \
	VMOVDQU32     Z3, (END);    \
	KMOVW         K, AX;        \
	POPCNTL       AX, AX;       \
	LEAQ          (END)(AX*4), END

// LENGTH turns END, the end of some values, into their number.
#define LENGTH(START, END) SUBQ START, END; SHRQ $2, END

// func pick512(values []int32, chosen *uint64) (n int)
TEXT ·pick512(SB), NOSPLIT, $0-40
	MOVQ values_base+0(FP), SI
	MOVQ values_len+8(FP), CX
	MOVQ chosen+24(FP), BX
	MOVQ SI, DI
	MOVQ SI, DX

loop:
	KMOVW     (BX), K1
	VMOVDQU32 (SI), Z2
	APPEND(Z2, K1, DI)
	ADDQ      $2, BX
	ADDQ      $64, SI
	SUBQ      $16, CX
	JNZ       loop
	LENGTH(DX, DI)
	MOVQ      DI, n+32(FP)
	VZEROUPPER
	RET

DATA laneNumbers<>+0(SB)/8, $0x0706050403020100
DATA laneNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $16

// func above512(places *[batch]int32, values []float32, floor float32, first int) (n int)
TEXT ·above512(SB), NOSPLIT, $0-56
	MOVQ         places+0(FP), DI
	MOVQ         DI, DX
	MOVQ         values_base+8(FP), SI
	MOVQ         values_len+16(FP), CX
	VBROADCASTSS floor+32(FP), Z0
	MOVQ         first+40(FP), AX
	VPBROADCASTD AX, Z1
	VPMOVZXBD    laneNumbers<>(SB), Z2
	VPADDD       Z2, Z1, Z1            // the places of the next values
	MOVL         $16, AX
	VPBROADCASTD AX, Z2

loop:
	VCMPPS $1, (SI), Z0, K1 // floor < value
	APPEND(Z1, K1, DI)
	VPADDD Z2, Z1, Z1
	ADDQ   $64, SI
	SUBQ   $16, CX
	JNZ    loop
	LENGTH(DX, DI)
	MOVQ   DI, n+48(FP)
	VZEROUPPER
	RET

// func split512(low, high *float32, values []float32, pivot float32) (lows int)
TEXT ·split512(SB), NOSPLIT, $0-56
	MOVQ         low+0(FP), DI
	MOVQ         DI, DX
	MOVQ         high+8(FP), BX
	MOVQ         values_base+16(FP), SI
	MOVQ         values_len+24(FP), CX
	VBROADCASTSS pivot+40(FP), Z0
	PCALIGN $64

loop:
	VMOVUPS (SI), Z2
	VCMPPS  $1, Z0, Z2, K1 // value < pivot
	KNOTW   K1, K2
	APPEND(Z2, K1, DI)
	APPEND(Z2, K2, BX)
	ADDQ    $64, SI
	SUBQ    $16, CX
	JNZ     loop
	LENGTH(DX, DI)
	MOVQ    DI, lows+48(FP)
	VZEROUPPER
	RET

// TALLY adds the value at AT to the counts BELOW and NOTABOVE of the marks Z0. Z1 is −1.
#define TALLY(AT, BELOW, NOTABOVE) \
	VBROADCASTSS AT, Z6;                 \
	VCMPPS       $1, Z0, Z6, K1;         \
	VCMPPS       $2, Z0, Z6, K2;         \
	VPSUBD       Z1, BELOW, K1, BELOW;   \
	VPSUBD       Z1, NOTABOVE, K2, NOTABOVE

// func compare512(group *markGroup, values []float32)
TEXT ·compare512(SB), NOSPLIT, $0-32
	MOVQ       group+0(FP), DI
	MOVQ       values_base+8(FP), SI
	MOVQ       values_len+16(FP), CX
	VMOVUPS    (DI), Z0
	VPTERNLOGD $0xff, Z1, Z1, Z1
	VMOVDQU32  64(DI), Z2
	VMOVDQU32  128(DI), Z3
	VPXORD     Z4, Z4, Z4            // second counts, so that two values overlap
	VPXORD     Z5, Z5, Z5
	BTRQ       $0, CX
	JCC        even
	TALLY((SI)(CX*4), Z2, Z3)

even:
	TESTQ CX, CX
	JZ    done
	PCALIGN $64

loop:
	TALLY(-4(SI)(CX*4), Z2, Z3)
	TALLY(-8(SI)(CX*4), Z4, Z5)
	SUBQ $2, CX
	JNZ  loop

done:
	VPADDD    Z4, Z2, Z2
	VPADDD    Z5, Z3, Z3
	VMOVDQU32 Z2, 64(DI)
	VMOVDQU32 Z3, 128(DI)
	VZEROUPPER
	RET
