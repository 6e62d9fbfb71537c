#!/bin/sh
# Draws the media of awards.scrim with the ffmpeg command, unless this version of the script has already done so.
# usage: make-media.sh FOLDER
set -eu
mkdir -p "${1:?usage: make-media.sh FOLDER}"
stamp=$1/made-by.sh
! cmp -s "$0" "$stamp" || exit 0
folder=$1
echo "demo: drawing the media into $folder" >&2

# draw FILE GRAPH OPTION...
draw() {
    file=$1 graph=$2
    shift 2
    ffmpeg -nostdin -v error -y -filter_complex "$graph" "$@" "$folder/$file"
}

still() {
    draw "$1" "$2" -frames:v 1 -pix_fmt rgba
}

# field SIZE FORMULA: a grey picture whose brightness, 0 to 1, is a formula of the pixel X, Y and the time T.
field() {
    echo "nullsrc=s=$1:r=30,format=gray,geq='255*clip($2,0,1)'"
}

# tinted SIZE TOP BOTTOM MASK: a blend from one colour down to another, with the grey picture MASK as its alpha.
tinted() {
    echo "gradients=s=$1:r=30:c0=$2:c1=$3:x0=0:y0=0:x1=0:y1=$((${1#*x} - 1)),format=rgba[paint];
          $4,format=gray[mask];[paint][mask]alphamerge"
}

# words TEXT STYLE SIZE X Y [COLOUR]
words() {
    printf '%s' "drawtext=text='$1':fontfile='Inter Display\\:style=$2':fontsize=$3:x=$4:y=$5:fontcolor=${6:-white}"
}

pale_gold=0xfff3cf
gold=0xe3a23c
centred='(w-tw)/2'
radius='hypot(X-W/2,Y-H/2)'
angle='atan2(X-W/2,H/2-Y)'

# The backdrop: ribbons of light. Time enters only as a phase that turns once in six seconds, so the loop has no seam.
phase='(T*PI/3)'
# ribbon HEIGHT SWAY WAVES SHIFT: bright along a wave, and trailing off below it.
ribbon() {
    echo "(st(0,Y/H-$1-$2*sin(X/W*$3+$4+$phase)-0.03*sin(X/W*9-$phase+2*$4));
          if(lt(ld(0),0),exp(ld(0)*60),exp(-ld(0)*9)))"
}
draw backdrop.mov "$(field 224x126 "0.26*exp(-5*(pow(X/W-0.5,2)+pow(Y/H-0.55,2)))+0.05
        +(0.2*$(ribbon 0.68 0.09 4 0)+0.2*$(ribbon 0.78 0.07 5 2.4)+0.24*$(ribbon 0.88 0.05 3 4.4))"),
    scale=960:540:flags=bicubic,format=gbrp,
    curves=r='0/0.01 0.25/0.09 0.5/0.42 0.75/0.92 1/1':g='0/0.01 0.25/0.06 0.5/0.13 0.75/0.42 1/0.9'
          :b='0/0.04 0.25/0.3 0.5/0.6 0.75/0.6 1/0.7'" -t 6 -c:v hap -format hap_q &
backdrop=$!

# A beam starts at the middle of its picture, so that it turns about its lamp.
still beam.png "$(tinted 200x1200 0x5a6cff 0xe8f0ff "$(field 200x1200 "st(0,max(1-2*Y/H,0));
    gt(ld(0),0)*pow(1-ld(0),1.1)*exp(-pow(abs(X-W/2)/(4+66*ld(0)),3))")")"

# One speck of dust in each cell of a grid, at a place, size and brightness hashed from the cell.
hash() {
    echo "mod(abs(sin(floor(X/60)*12.9898+floor(Y/60)*78.233+$1))*43758.5,1)"
}
still dust.png "$(tinted 1200x720 $pale_gold $gold "$(field 1200x720 "st(0,0.8+9*pow($(hash 1),6));
    pow($(hash 2),2)/(1+ld(0)/3)
    *clip((ld(0)-hypot(mod(X,60)-12-36*$(hash 3),mod(Y,60)-12-36*$(hash 4)))/1.5+0.5,0,1)")")"

still flare.png "$(tinted 960x160 0xffe2b0 0xffc27a "$(field 960x160 "
    pow(sin(PI*X/W),3)*exp(-abs(Y-H/2)/2.5)+sin(PI*Y/H)*exp(-hypot((X-W/2)/3,Y-H/2)/22)")")"

# The emblem is a four-pointed star inside a wheel of rays, which the show turns.
still star.png "$(tinted 480x480 $pale_gold $gold "$(field 480x480 "
    clip((pow(150,0.55)-pow(abs(X-W/2),0.55)-pow(abs(Y-H/2),0.55))*5,0,1)+clip(2-abs($radius-168),0,1)")")"
still wheel.png "$(tinted 480x480 $pale_gold $gold "$(field 480x480 "clip(2.4-abs(sin($angle*30))*$radius/30,0,1)
    *clip($radius-186,0,1)*clip(if(gt(cos($angle*30),0),234,212)-$radius,0,1)")")"

still title.png "$(tinted 1200x400 0xffffff $gold "color=black:s=1200x400,
    $(words 'L U M E N' Bold 220 "$centred" 30),$(words 'F I L M    A W A R D S' Medium 70 "$centred" 262),
    drawbox=250:226:700:3:white:fill")"

still lower-third.png "$(tinted 1200x170 0x0a0820 0x140c34 "$(field 1200x170 '0.92*min(1,(W-X)/420)')"),format=yuva444p,
    drawbox=0:0:10:170:$gold:fill:replace=1,format=rgba,
    $(words 'N O M I N E E   ·   B E S T   C I N E M A T O G R A P H Y' Medium 26 48 30 0xf2c069),
    $(words 'The Far Ridge' Bold 72 46 76)"

# The nominated film: ridges that pass a setting sun, the nearer ones faster.
# ridge NAME HEIGHT ROUGHNESS SEED TOP BOTTOM
ridge() {
    still "$1" "$(tinted 1600x540 "$5" "$6" "$(field 1600x1 "0.5+0.22*sin(X/131+$4)+0.3*abs(sin(X/97+2*$4))-0.2
        +0.09*sin(X/29+3*$4)+0.03*sin(X/11+$4)+0.012*sin(X/4.3)"),
        scale=1600:540,geq='255*clip(Y-$2-$3*p(X,0)/255,0,1)'")"
}
still sky.png "nullsrc=s=960x540,format=gbrp,geq=
    r='st(0,hypot(X-600,Y-225));min(255,50+330*Y/H+170*exp(-ld(0)/170)+255*clip(46-ld(0),0,1))':
    g='st(0,hypot(X-600,Y-225));min(255,40+160*Y/H+150*exp(-ld(0)/130)+40*clip(46-ld(0),0,1))':
    b='st(0,hypot(X-600,Y-225));min(255,115-40*Y/H+70*exp(-ld(0)/80)+80*clip(46-ld(0),0,1))'"
ridge ridge1.png 215 110 1 0x80306c 0xf08a70
ridge ridge2.png 265 130 5 0x200c50 0xb04c74
ridge ridge3.png 325 140 2.6 0x000020 0x50225c
ridge ridge4.png 400 150 7.3 0x080618 0x120c2c
draw film.mp4 "[0]format=yuv444p,loop=-1:1,setpts=N/30/TB[sky];
    [sky][1]overlay=-t*6:format=yuv444[a];[a][2]overlay=-t*15:format=yuv444[b];
    [b][3]overlay=-t*30:format=yuv444[c];[c][4]overlay=-t*45:format=yuv444" \
    -framerate 30 -i "$folder/sky.png" -i "$folder/ridge1.png" -i "$folder/ridge2.png" -i "$folder/ridge3.png" \
    -i "$folder/ridge4.png" -t 14 -c:v libx264 -preset superfast -crf 18 -pix_fmt yuv420p -colorspace smpte170m
rm "$folder/sky.png" "$folder"/ridge?.png

wait $backdrop
cp "$0" "$stamp"
